# docker compose -f docker/hub.yaml up
services:
  hub:
    image: gridfire-server
    build:
      context: ..
      dockerfile: docker/Dockerfile
    container_name: gridfire-hub
    entrypoint: [/usr/bin/gridfire-hub]
    healthcheck:
      test: [CMD, /usr/bin/gridfire-hub, status]
    # The hub must see each sender's true address, which Docker's proxy for published ports can hide. It uses UDP and
    # TCP port 7450 of the machine.
    network_mode: host
    # Any flag of gridfire-hub can stand here. These take their values from your shell or from docker/.env.
    environment:
      GRIDFIRE_PORT: ${GRIDFIRE_HUB_PORT:-}
      GRIDFIRE_TOKEN: ${GRIDFIRE_HUB_TOKEN:-}
    volumes:
      - hub:/data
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
  hub:
    name: gridfire-hub-data
