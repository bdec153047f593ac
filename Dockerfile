# Any image with Go in /usr/local/go will do: no step needs a shell.
ARG BUILDER=golang:1.26
# The ocr target is built on Debian.
ARG DEBIAN=debian:13-slim

FROM --platform=$BUILDPLATFORM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN ["/usr/local/go/bin/go", "mod", "download"]
COPY . .
ARG TARGETARCH
ARG VERSION=dev
ENV CGO_ENABLED=0 VERSION=${VERSION} TARGETARCH=${TARGETARCH}
RUN ["/usr/local/go/bin/go", "run", "./tools/release", "-image", "-out", "/image"]

FROM ${DEBIAN} AS ocr
# Languages besides English, by Debian's names: "deu fra chi-sim".
ARG OCR_LANGUAGES=
RUN apt-get update \
 && apt-get install -y --no-install-recommends tesseract-ocr $(for name in ${OCR_LANGUAGES}; do echo "tesseract-ocr-$name"; done) \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /image/ /
ENV PATH=/usr/bin:/bin
USER 65532:65532
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/chirograph", "healthcheck"]
ENTRYPOINT ["/chirograph"]

# The last stage is the default.
FROM scratch
COPY --from=build /image/ /
USER 65532:65532
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/chirograph", "healthcheck"]
ENTRYPOINT ["/chirograph"]
