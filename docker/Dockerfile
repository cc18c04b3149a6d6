# Build from the repository's root:  docker build -f docker/Dockerfile -t gridfire-server .
FROM debian:bookworm-slim AS tools
WORKDIR /source
COPY run .
RUN ./run install server

FROM tools AS page-build
# The toolchain has a layer of its own, so that a change to the game does not download it again.
COPY .cmake/mirror.sh .cmake/
COPY .cmake/web/toolchain .cmake/web/
RUN ./run install web && .cmake/web/toolchain
COPY . .
RUN ./run web

# To use a page that is already built, add:  --build-context page=build/share/gridfire/page
FROM scratch AS page
COPY --from=page-build /source/build/share/gridfire/page/ /

FROM tools AS source
COPY . .
RUN cmake --preset server

FROM source AS programs-build
RUN cmake --build build --parallel "$(nproc)" --target gridfire-server gridfire-hub

# To use programs that were built on Debian 12, add:  --build-context programs=build/bin
FROM scratch AS programs
COPY --from=programs-build /source/build/bin/ /

# The image is the programs, the libraries that they load, the page, and a folder that they may write to.
FROM source AS build
COPY --from=programs /gridfire-server /gridfire-hub /programs/
COPY --from=page / /image/usr/share/gridfire/page/
# Browsers take the compressed copy of the page's program, so the plain one is left out.
RUN rm /image/usr/share/gridfire/page/*/gridfire.wasm \
 && install -D --strip --target-directory=/image/usr/bin /programs/* \
 && ldd /image/usr/bin/* | grep -oP '\s\K/\S+' | sort -u | xargs cp --dereference --parents --target-directory=/image \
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
EXPOSE 7440/udp 7440/tcp
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["/usr/bin/gridfire-server", "status"]
ENTRYPOINT ["/usr/bin/gridfire-server"]
