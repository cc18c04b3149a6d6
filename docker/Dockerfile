# Build from the repository's root:  docker build -f docker/Dockerfile -t gridfire-server .
FROM debian:bookworm-slim AS tools
WORKDIR /source
COPY run .
RUN ./run install server

FROM tools AS page-build
# The toolchain has a layer of its own, so that a change to the game does not download it again.
COPY .cmake/web/toolchain .cmake/web/
RUN ./run install web && .cmake/web/toolchain
COPY . .
RUN ./run web

# To use a page that is already built, add:  --build-context page=build/share/gridfire/page
FROM scratch AS page
COPY --from=page-build /source/build/share/gridfire/page/ /

FROM tools AS build
COPY . .
# The image is the programs, the libraries that they load, the page, and a folder that they may write to.
RUN cmake --preset server \
 && cmake --build build --parallel "$(nproc)" --target gridfire-server gridfire-hub \
 && install -D --strip --target-directory=/image/usr/bin build/bin/gridfire-server build/bin/gridfire-hub \
 && ldd /image/usr/bin/* | grep -oP '\s\K/\S+' | sort -u | xargs cp --dereference --parents --target-directory=/image \
 && install -D -m 644 LICENSE /image/usr/share/doc/gridfire/LICENSE \
 && mkdir /empty

FROM scratch
LABEL org.opencontainers.image.title="Gridfire server" org.opencontainers.image.licenses="MIT"
COPY --from=build /image/ /
COPY --from=page / /usr/share/gridfire/page/
COPY --from=build --chown=7440:7440 /empty/ /data/
USER 7440:7440
ENV GRIDFIRE_DATA_DIR=/data PATH=/usr/bin
WORKDIR /data
VOLUME /data
EXPOSE 7440/udp 7440/tcp
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["/usr/bin/gridfire-server", "status"]
ENTRYPOINT ["/usr/bin/gridfire-server"]
