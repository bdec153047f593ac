# Any image with Go in /usr/local/go will do: no step needs a shell.
ARG BUILDER=golang:1.26

FROM --platform=$BUILDPLATFORM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN ["/usr/local/go/bin/go", "mod", "download"]
COPY . .
ARG TARGETARCH
ARG VERSION=dev
ENV CGO_ENABLED=0 VERSION=${VERSION} TARGETARCH=${TARGETARCH}
RUN ["/usr/local/go/bin/go", "run", "./tools/release", "-image", "-out", "/image"]

FROM scratch
COPY --from=build /image/ /
USER 65532:65532
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/chirograph", "healthcheck"]
ENTRYPOINT ["/chirograph"]
