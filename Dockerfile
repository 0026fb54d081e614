FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml README.md LICENSE requirements.lock ./
COPY bot bot
COPY cogs cogs
RUN pip wheel --no-deps --wheel-dir dist . \
    && python -m venv /opt/mettle \
    && /opt/mettle/bin/pip install --no-cache-dir --constraint requirements.lock dist/*.whl

FROM python:3.13-slim
RUN useradd --create-home --uid 10001 mettle && install -d -o mettle -m 700 /data
COPY --from=build /opt/mettle /opt/mettle
ENV PATH=/opt/mettle/bin:$PATH
USER mettle
# The database's default path is relative, so it lands on the volume even with .env.example's setting.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["mettle"]
