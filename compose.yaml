# A public site. docs/hosting.md says what to put in .env.
services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE:?the site's name, such as scores.example.org}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  app:
    build: .
    restart: unless-stopped
    # A watcher's stream is an open file.
    ulimits:
      nofile: 10240
    deploy:
      replicas: 2
    environment:
      SCOREKEEPER_DATABASE_URL: postgresql://scorekeeper:${DATABASE_PASSWORD:?}@database/scorekeeper
      SCOREKEEPER_SECRET_KEY: ${SECRET_KEY:?}
      SCOREKEEPER_PROXIES: 1
      SCOREKEEPER_HOSTS: ${SITE}
      TZ: ${TZ:-UTC}
    volumes:
      - backups:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: scorekeeper
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U scorekeeper
      interval: 3s
      retries: 20

volumes:
  backups:
  certificates:
  games:
