# `testbed install`: fetches the programs that make up the cluster.
# shellcheck shell=bash disable=SC2164

# Installed on the machine if they are missing. None of them has a service.
HOST_PACKAGES=(iproute2 iptables jq mmdebstrap openssl)
# Only unpacked into the cache, so that no containerd service is ever set up.
UNPACKED_PACKAGES=(containerd catatonit busybox-static)
CONDA_PACKAGES=(kubernetes-{server,node,client}"=$KUBERNETES_VERSION" etcd=3.4.16 coredns=1.8.4
  runc=1.4.1 cni-plugins=1.3.0)

install_tools() {
  install_host_packages
  once debs "${UNPACKED_PACKAGES[*]}" unpack_debs
  once conda "${CONDA_PACKAGES[*]}" create_conda_prefix
  once etcd "$ETCD_VERSION" build_etcd "$ETCD_VERSION" "$CACHE/etcd"
  link_tools
}

install_host_packages() {
  local package missing=()
  for package in "${HOST_PACKAGES[@]}"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  log "installing ${missing[*]}"
  apt_update
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qqy \
    --no-install-recommends "${missing[@]}" >/dev/null
}

# A source that has nothing to do with us may fail; the install then tells
# whether it mattered.
apt_update() { apt-get update -qq >/dev/null 2>&1 || true; }

unpack_debs() {
  local deb
  rm -rf "$CACHE/debs"
  mkdir -p "$CACHE/debs"
  cd "$CACHE/debs"
  apt_update
  apt-get download "${UNPACKED_PACKAGES[@]}"
  for deb in *.deb; do
    dpkg-deb -x "$deb" .
    rm "$deb"
  done
}

create_conda_prefix() {
  command -v micromamba || die "micromamba is needed to install Kubernetes"
  rm -rf "$CACHE/conda"
  micromamba create -qy -p "$CACHE/conda" --override-channels -c conda-forge "${CONDA_PACKAGES[@]}"
}

# build_etcd VERSION FOLDER: for the control plane and the etcd images. The
# packaged ones are 3.4, too old for this Kubernetes.
build_etcd() {
  local module=go.etcd.io/etcd
  rm -rf "$2"
  mkdir -p "$2"
  cd "$2"
  cat >main.go <<'GO'
package main

import (
	"os"

	"go.etcd.io/etcd/server/v3/etcdmain"
)

func main() { etcdmain.Main(os.Args) }
GO
  export CGO_ENABLED=0 GOWORK=off GOFLAGS=-buildvcs=false
  go mod init etcd
  go get "$module"/{server/v3/etcdmain,etcdctl/v3,etcdutl/v3}"@v$1"
  go build -ldflags='-s -w' -o bin/ . "$module"/{etcdctl,etcdutl}/v3
}

# $CACHE/bin is what `testbed exec` puts on PATH: just these, so that nothing
# else in the packages shadows the machine's own tools.
link_tools() {
  mkdir -p "$CACHE/bin"
  ln -sf -t "$CACHE/bin" \
    "$CACHE"/conda/bin/{kube-apiserver,kube-controller-manager,kube-scheduler} \
    "$CACHE"/conda/bin/{kubelet,kube-proxy,kubectl,coredns,runc} \
    "$CACHE"/etcd/bin/{etcd,etcdctl,etcdutl} \
    "$CACHE"/debs/usr/bin/{containerd,containerd-shim-runc-v2,ctr}
}
