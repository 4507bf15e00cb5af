# Gjallar on http://localhost:3000, with PostgreSQL, and its mail on http://localhost:8025. See docs/operations.md.
name: gjallar

services:
  gjallar:
    build: .
    ports: ['127.0.0.1:3000:3000']
    environment:
      DATABASE_URL: postgres://gjallar:${POSTGRES_PASSWORD:?set it in .env}@postgres/gjallar
      SECRET: ${SECRET:?set it in .env, to 32 characters or more}
      SMTP_URL: smtp://mailpit:1025
      PUBLIC_URL: http://localhost:3000
    depends_on:
      postgres: { condition: service_healthy }
      mailpit: { condition: service_started }
    # The server takes up to 25 seconds to finish its requests and mail.
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: gjallar
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gjallar]
      interval: 2s
      retries: 30
    restart: unless-stopped

  mailpit:
    image: axllent/mailpit
    ports: ['127.0.0.1:8025:8025']
    restart: unless-stopped

volumes:
  postgres:
