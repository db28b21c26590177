services:
  jetboots:
    build: .
    environment:
      # Compose reads this from .env. The database stays on the volume, whatever .env says.
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Copy .env.example to .env and put your bot's token in it}
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    logging:
      driver: local

volumes:
  data:
