"""Settings, read from `JUDGECALL_*` environment variables."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

CURRENT_CARDS_URL = "https://dawnbrandbots.github.io/yaml-yugi/cards.json"
STARTER = "starter"
YGORESOURCES_URL = "https://db.ygoresources.com"
OFF = "off"


def _default_database_url() -> str:
    return f"sqlite:///{platformdirs.user_data_path('judgecall') / 'judgecall.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="JUDGECALL_", env_ignore_empty=True, str_strip_whitespace=True, frozen=True
    )

    database_url: str = Field(default_factory=_default_database_url, description="An SQLAlchemy URL.")
    base_url: str | None = Field(default=None, description="The public address, for shared links.")
    cards: str = Field(
        default=CURRENT_CARDS_URL,
        description="What a server with no catalog imports: a file, a URL, or `starter` for nothing.",
    )
    trusted_proxies: str = Field(
        default="",
        description="Addresses or networks, comma-separated, whose X-Forwarded-* headers are believed.",
    )
    cache_dir: Path = Field(
        default_factory=lambda: platformdirs.user_cache_path("judgecall"),
        description="Where a server on PostgreSQL keeps its local copy of the catalog.",
    )
    daily_cards: bool = Field(default=False, description="Whether a server fetches new cards once a day.")
    backup_dir: Path | None = Field(default=None, description="Where a server saves a backup once a day.")
    backups_kept: int = Field(default=14, ge=1, description="How many of the daily backups are kept.")
    metrics: bool = Field(default=False, description="Whether /metrics answers, for Prometheus.")
    qa_url: str | None = Field(default=None, description="The source of Konami's notes and Q&A, or `off`.")
    discord_public_key: str | None = Field(default=None, description="Turns `POST /discord` on.")
    discord_application_id: str | None = Field(default=None, description="For `discord register`.")
    discord_token: SecretStr | None = Field(default=None, description="For `discord register`.")

    @property
    def qa_source(self) -> str | None:
        """A server that was told where its cards are may be meant to stay offline, so it is not assumed."""
        if self.qa_url is None:
            return None if "cards" in self.model_fields_set else YGORESOURCES_URL
        return None if self.qa_url == OFF else self.qa_url

    @field_validator("qa_url")
    @classmethod
    def _must_be_a_source(cls, url: str | None) -> str | None:
        if url is not None and url.lower() == OFF:
            return OFF
        try:
            return cls._must_be_a_web_address(url)
        except ValueError:
            raise ValueError(f"give a whole address, such as {YGORESOURCES_URL}, or {OFF}") from None

    @field_validator("discord_public_key")
    @classmethod
    def _must_be_a_public_key(cls, key: str | None) -> str | None:
        if key is not None and not re.fullmatch("[0-9a-fA-F]{64}", key):
            raise ValueError("give the application's public key, which is 64 hexadecimal digits")
        return key

    @field_validator("base_url")
    @classmethod
    def _must_be_a_web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc:
            raise ValueError("give a whole address, such as https://rulings.example.org")
        return url.rstrip("/")
