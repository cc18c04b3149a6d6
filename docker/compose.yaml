# docker compose -f docker/compose.yaml up
services:
  server:
    image: gridfire-server
    build:
      context: ..
      dockerfile: docker/Dockerfile
    container_name: gridfire
    # The game is on UDP, and the page on TCP.
    ports:
      - "${GRIDFIRE_PORT:-7440}:${GRIDFIRE_PORT:-7440}/udp"
      - "${GRIDFIRE_PORT:-7440}:${GRIDFIRE_PORT:-7440}/tcp"
    # Any flag of gridfire-server can stand here. These take their values from your shell or from docker/.env.
    environment:
      GRIDFIRE_PORT: ${GRIDFIRE_PORT:-}
      GRIDFIRE_PUBLIC_ADDRESS: ${GRIDFIRE_PUBLIC_ADDRESS:-}
      GRIDFIRE_HUB: ${GRIDFIRE_HUB:-}
      GRIDFIRE_HUB_TOKEN: ${GRIDFIRE_HUB_TOKEN:-}
      GRIDFIRE_PUBLIC: ${GRIDFIRE_PUBLIC:-}
      GRIDFIRE_NAME: ${GRIDFIRE_NAME:-}
      GRIDFIRE_PASSWORD: ${GRIDFIRE_PASSWORD:-}
      GRIDFIRE_MODE: ${GRIDFIRE_MODE:-}
      GRIDFIRE_MAP: ${GRIDFIRE_MAP:-}
      GRIDFIRE_MAX_PLAYERS: ${GRIDFIRE_MAX_PLAYERS:-}
      GRIDFIRE_BOTS: ${GRIDFIRE_BOTS:-}
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
    name: gridfire-data
