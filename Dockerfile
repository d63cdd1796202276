FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/judgecall \
    && /opt/judgecall/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim
# Link previews are drawn with these fonts.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-dejavu-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --system --uid 10001 --home-dir /data judgecall && install -d -o judgecall /data
COPY --from=build /opt/judgecall /opt/judgecall
ENV PATH=/opt/judgecall/bin:$PATH \
    JUDGECALL_DATABASE_URL=sqlite:////data/judgecall.db \
    JUDGECALL_CACHE_DIR=/data/cache \
    PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=10s --timeout=5s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
ENTRYPOINT ["judgecall"]
CMD ["serve", "--host", "0.0.0.0"]
