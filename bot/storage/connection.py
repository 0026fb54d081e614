"""What every query is run on."""

import sqlite3
from typing import Any


class Connection(sqlite3.Connection):
    def run(self, sql: str, *parameters: Any) -> list[Any]:
        return self.execute(sql, parameters).fetchall()
