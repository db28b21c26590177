"""What the operator sets: in the environment or, failing that, in `.env` in the current folder."""

import re
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.refusal import Refusal
from bot.store.database import default_folder

ENV_FILE = Path(".env")
WHERE_TOKENS_ARE = "https://discord.com/developers/applications (your application, Bot, Reset Token)"
# What a pasted value comes in. dotenv takes off plain quotes, but `docker run --env-file` does not.
_WRAPPING = " \N{NO-BREAK SPACE}\r\n\"'“”‘’<>"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    jetboots_database: Path = Field(default_factory=lambda: default_folder() / "jetboots.db")

    @field_validator("jetboots_database", mode="before")
    @classmethod
    def _a_file(cls, typed: object) -> Path:
        text = str(typed).strip(_WRAPPING)
        if re.search(r"[\x00-\x1f]", text):
            raise Refusal(
                r"JETBOOTS_DATABASE holds a control character: in double quotes, \n and \t are read as "
                "escapes. Take the quotes away, or write the path with /."
            )
        path = Path(text).expanduser().absolute()
        if path.is_dir():
            raise Refusal(f"JETBOOTS_DATABASE is a folder. Name a file, such as {path / 'jetboots.db'}.")
        return path

    def token(self) -> str:
        if self.discord_token is None:
            raise Refusal(
                f"DISCORD_TOKEN is not set. Get one at {WHERE_TOKENS_ARE} and write DISCORD_TOKEN=... in "
                f"{ENV_FILE.absolute()}, or play without one: jetboots demo"
            )
        token = self.discord_token.get_secret_value().strip(_WRAPPING).removeprefix("Bot ")
        if not re.fullmatch(r"[A-Za-z0-9_.-]+", token):
            raise Refusal(
                f"DISCORD_TOKEN holds spaces or signs that no token has. Copy it from {WHERE_TOKENS_ARE}."
            )
        return token


def read_settings() -> Settings:
    file = ENV_FILE.absolute()
    if not file.is_file():
        return Settings()
    from charset_normalizer import from_path

    try:
        text = from_path(file, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from error
    if text is None:
        raise Refusal(f"{file} is not plain text. Save it again as UTF-8.")
    _refuse_slips(file, str(text))
    return Settings(_env_file=file, _env_file_encoding=text.encoding)


def _refuse_slips(file: Path, text: str) -> None:
    """dotenv skips a line that it cannot read, and the bot would then start on an empty database."""
    for line in parse_stream(StringIO(text)):
        name = (line.key or "").lower()
        if line.error:
            raise Refusal(f"Cannot read line {line.original.line} of {file}. Write it as NAME=value.")
        if name.startswith("jetboots") and name not in Settings.model_fields:
            raise Refusal(f"{file} sets {line.key}, which is not a setting. Did you mean JETBOOTS_DATABASE?")
