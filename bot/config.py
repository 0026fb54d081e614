"""Settings, from the environment or `.env`."""

from pathlib import Path

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", hide_input_in_errors=True
    )

    discord_token: SecretStr = SecretStr("")
    database_path: Path = Path("mettle.db")
    guild_id: int | None = None

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()
