# Build from the repository's root:  docker build -f docker/Dockerfile -t gridfire-server .
FROM debian:bookworm-slim AS build
WORKDIR /source
COPY run .
RUN ./run install server
COPY . .
# The image is the program, the libraries that it loads, and a folder that it may write to.
RUN cmake --preset server \
 && cmake --build build --parallel "$(nproc)" --target gridfire-server \
 && install -D --strip build/bin/gridfire-server /image/usr/bin/gridfire-server \
 && ldd build/bin/gridfire-server | grep -o '/[^ ]*' | xargs cp --dereference --parents --target-directory=/image \
 && install -D -m 644 LICENSE /image/usr/share/doc/gridfire/LICENSE \
 && mkdir /empty

FROM scratch
LABEL org.opencontainers.image.title="Gridfire server" org.opencontainers.image.licenses="MIT"
COPY --from=build /image/ /
COPY --from=build --chown=7440:7440 /empty/ /data/
USER 7440:7440
ENV GRIDFIRE_DATA_DIR=/data PATH=/usr/bin
WORKDIR /data
VOLUME /data
EXPOSE 7440/udp
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["/usr/bin/gridfire-server", "status"]
ENTRYPOINT ["/usr/bin/gridfire-server"]
