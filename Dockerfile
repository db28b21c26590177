FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/jetboots \
    && /opt/jetboots/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data jetboots \
    && install -d -o jetboots -g jetboots -m 700 /data
COPY --from=build /opt/jetboots /opt/jetboots
ENV PATH=/opt/jetboots/bin:$PATH \
    JETBOOTS_DATABASE=/data/jetboots.db
USER jetboots
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["jetboots", "health"]
ENTRYPOINT ["jetboots"]
CMD ["run"]
