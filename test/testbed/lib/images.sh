# `testbed image`: builds container images without a container engine.
#
# An image is a function image_NAME (with _ for - and .) that fills the folder
# $root and sets $config to the "config" object of an OCI image.
# shellcheck shell=bash disable=SC2016,SC2164

IMAGES=(pause busybox etcd etcd-3.4 etcd-3.5 etcd-3.7 mariadb mariadb-11.8 glance glance-30 glance-pypi
  keystone seaweedfs swift infinispan infinispan-15 valkey fixture operator)

# The sandbox of every pod: a static init that sleeps and reaps.
image_pause() {
  cp "$CACHE/debs/usr/bin/catatonit" "$root/pause"
  config='{"Entrypoint": ["/pause", "-P"], "User": "65535:65535"}'
}

image_busybox() {
  add_skeleton
  add_busybox
  config='{"Cmd": ["sh"]}'
}

# Like the official image: three static programs and no shell.
image_etcd() { add_etcd "$CACHE"/etcd/bin/{etcd,etcdctl,etcdutl}; }

image_etcd_3_5() {
  build_etcd 3.5.36 "$root/../etcd"
  add_etcd "$root"/../etcd/bin/{etcd,etcdctl,etcdutl}
}

image_etcd_3_7() {
  build_etcd 3.7.4 "$root/../etcd"
  add_etcd "$root"/../etcd/bin/{etcd,etcdctl,etcdutl}
}

# Like the older official images, which had a shell.
image_etcd_3_4() {
  add_etcd "$CACHE"/conda/bin/{etcd,etcdctl}
  add_busybox
}

image_mariadb() { add_mariadb; }
image_mariadb_11_8() { release=trixie add_mariadb; }

# Like the official image, less its entry point and health check scripts.
add_mariadb() {
  add_debian mariadb-server,mariadb-backup,galera-4,socat,rsync,dumb-init,procps,openssl,tzdata \
    --essential-hook='echo "mysql:x:999:" >>"$1/etc/group"' \
    --essential-hook='echo "mysql:x:999:999::/var/lib/mysql:/bin/sh" >>"$1/etc/passwd"'
  rm -rf "$root"/{var/lib/mysql,run/mysqld}
  install -d -o 999 -g 999 "$root/var/lib/mysql"
  install -d -o 999 -g 999 -m 1777 "$root/run/mysqld"
  # Listen on every address, and as whichever user the pod runs as.
  sed -Ei 's/^(bind-address|user)\s/#&/' "$root"/etc/mysql/mariadb.conf.d/*.cnf
  printf '[mariadb]\nhost-cache-size=0\nskip-name-resolve\n' \
    >"$root/etc/mysql/mariadb.conf.d/05-skipcache.cnf"
  config='{"Cmd": ["mariadbd"], "Env": ["LANG=C.UTF-8"]}'
}

image_glance() { add_glance; }
image_glance_30() { release=trixie add_glance; }

add_glance() {
  add_debian glance-api,python3-pymysql,python3-memcache,python3-boto3,apache2,libapache2-mod-wsgi-py3,dumb-init
  # Debian lets only the glance group read these; a pod may be any user.
  chmod -R a+rX "$root/etc/glance"
  config='{"Cmd": ["glance-api"], "Env": ["LANG=C.UTF-8"]}'
}

# The newest release from PyPI. The machine's python3 must be Debian 12's
# version, 3.11, so that the wheels fit.
image_glance_pypi() {
  add_debian python3,apache2,libapache2-mod-wsgi-py3,ca-certificates
  python3 -m pip install --quiet --ignore-installed --prefix "$root/usr/local" glance==33.0.0 PyMySQL boto3 python-memcached
  rm -rf "$root/usr/local/lib/python3.11/dist-packages"
  mv "$root"/usr/local/lib/python3.11/{site,dist}-packages
  sed -i '1s|^#!.*python.*|#!/usr/bin/python3|' "$root"/usr/local/bin/glance-*
  config='{"Cmd": ["glance-manage"], "Env": ["LANG=C.UTF-8"]}'
}

# Identity for the Glance tests, and OpenStack's own client.
image_keystone() {
  add_debian keystone,python3-openstackclient,apache2,libapache2-mod-wsgi-py3,curl
  chmod -R a+rX "$root/etc/keystone"
  config='{"Cmd": ["openstack"], "Env": ["LANG=C.UTF-8"]}'
}

# An S3 server for the Glance tests.
image_seaweedfs() {
  add_debian ca-certificates
  micromamba create -qy -p "$root/../conda" --override-channels -c conda-forge seaweedfs=4.18
  cp "$root/../conda/bin/weed" "$root/usr/local/bin/"
  config='{"Entrypoint": ["weed"]}'
}

# An object store for the Glance tests.
image_swift() {
  add_debian swift,python3-swift,python3-keystonemiddleware
  chmod -R a+rX "$root/etc/swift"
  config='{"Cmd": ["swift-ring-builder"], "Env": ["LANG=C.UTF-8"]}'
}

# For the example of a workload of one's own.
image_valkey() {
  add_debian ca-certificates
  micromamba create -qy -p "$root/usr/local/conda" --override-channels -c conda-forge valkey-server
  ln -s ../conda/bin/valkey-server "$root/usr/local/bin/"
  config='{"Cmd": ["valkey-server"]}'
}

image_infinispan() { add_infinispan 16.0.7 65532; }
image_infinispan_15() { add_infinispan 15.2.6.Final 185; }

# The tests' own servers, and a stand-in for the provider API server.
image_fixture() {
  add_program "$HERE/.." ./fixture fixture
  ln -s fixture "$root/usr/local/bin/provider-api"
}

image_operator() { add_program "$HERE/../../examples/operator" . operator; }

# add_program MODULE PACKAGE NAME: a Go program of this repository.
add_program() {
  add_skeleton
  CGO_ENABLED=0 go build -C "$1" -buildvcs=false -ldflags='-s -w' -o "$root/usr/local/bin/$3" "$2"
  config="{\"Entrypoint\": [\"/usr/local/bin/$3\"]}"
}

add_etcd() {
  add_skeleton
  mkdir -p "$root"/{usr/local/bin,var/lib/etcd,var/etcd}
  cp "$@" "$root/usr/local/bin/"
  config='{"Cmd": ["/usr/local/bin/etcd"]}'
}

# add_infinispan VERSION UID: the server's own jars, laid out like the public
# image, with start scripts of ours. Like that image it has no unzip or gzip.
add_infinispan() {
  local home=$root/opt/infinispan
  add_debian openjdk-17-jre-headless,curl
  rm -f "$root"/{,usr/}bin/{gzip,gunzip,zcat}
  mkdir -p "$home"/{bin,boot,lib,static,server/{conf,data,lib,log}}
  install "$HERE"/files/infinispan/*.sh "$home/bin/"
  mvn -B -q -f "$HERE/files/infinispan/pom.xml" -P"${1%%.*}" -Dserver.version="$1" -DincludeScope=runtime \
    -DoutputDirectory="$home/lib" -Dbuild.folder="$root/../maven" dependency:copy-dependencies
  rm -f "$home"/lib/*{-aarch_64,native-{epoll,io_uring}-*.Final}.jar # The class loader refuses one library twice.
  find "$home/lib" -name '*-loader.jar' -exec mv {} "$home/boot/" ';'
  echo "infinispan:x:$2:0::/opt/infinispan:/usr/sbin/nologin" >>"$root/etc/passwd"
  chown -R "$2:0" "$home"
  config=$(jq -n --arg user "$2" '{Entrypoint: ["/opt/infinispan/bin/launch.sh"], User: $user,
    WorkingDir: "/opt/infinispan", Env: ["ISPN_HOME=/opt/infinispan", "HOME=/opt/infinispan", "LANG=C.UTF-8"]}')
}

# What a distroless image has: /tmp and three accounts.
add_skeleton() {
  mkdir -p "$root"/{etc,root,run,var}
  mkdir -m 1777 "$root/tmp"
  ln -s ../run "$root/var/run"
  printf '%s:x:%s:%s::%s:/sbin/nologin\n' root 0 0 /root nobody 65534 65534 /nonexistent \
    nonroot 65532 65532 /home/nonroot >"$root/etc/passwd"
  printf '%s:x:%s:\n' root 0 nobody 65534 nonroot 65532 >"$root/etc/group"
}

add_busybox() {
  local applet
  install -D "$CACHE/debs/bin/busybox" "$root/bin/busybox"
  for applet in $("$root/bin/busybox" --list); do
    [[ $applet == busybox ]] || ln -s busybox "$root/bin/$applet"
  done
}

# add_debian PACKAGES [MMDEBSTRAP OPTIONS...]: a minimal Debian, 12 unless
# $release names another, from the mirrors that this machine's apt uses. The namespaces
# keep the packages' install scripts away from the machine's processes and mounts.
add_debian() {
  local packages=$1 release=${release:-bookworm} sources
  shift
  mapfile -t sources < <(apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main' \
    'Origin: Debian' 'Identifier: Packages' | grep -E ' bookworm(-security|-updates)? ' | sort -u)
  ((${#sources[@]})) || die "apt has no Debian 12 source; run apt-get update"
  unshare --mount --pid --uts --ipc --fork --kill-child --mount-proc \
    mmdebstrap --mode=root --variant=apt --include="$packages" \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/'{doc,locale}'/*' \
    "$@" "$release" "$root" "${sources[@]// bookworm/ $release}"
}

# build_image NAME: makes $CACHE/images/NAME.tar, again only if its recipe changed.
build_image() {
  local name=$1 recipe=image_${1//[-.]/_}
  [[ " ${IMAGES[*]} " == *" $name "* ]] || die "no image '$name'; there are: ${IMAGES[*]}"
  once "image-$name" "$ETCD_VERSION $(declare -f "$recipe" add_{skeleton,busybox,debian,etcd} pack_image; inputs "$name")" \
    pack_image "$name" "$recipe"
}

# inputs NAME: what else an image is made of.
inputs() {
  case $1 in
    mariadb*) declare -f add_mariadb ;;
    glance | glance-30) declare -f add_glance ;;
    infinispan*) declare -f add_infinispan && cat "$HERE"/files/infinispan/* ;;
    fixture | operator) date +%s%N ;; # always: Go's own cache knows what changed
  esac
}

# pack_image NAME RECIPE: runs the recipe and writes a one-layer image archive.
pack_image() {
  local name=$1 work=$CACHE/build/$1 root config layer
  root=$work/root
  umask 022
  rm -rf --one-file-system "$work"
  mkdir -p "$root" "$CACHE/images"
  "$2"
  cd "$work"
  tar -C "$root" --numeric-owner --exclude='./dev/*' -cf layer.tar .
  layer=$(sha256sum layer.tar)
  jq --arg layer "sha256:${layer%% *}" --arg arch "$(dpkg --print-architecture)" '{
      os: "linux", architecture: $arch, rootfs: {type: "layers", diff_ids: [$layer]},
      config: (.Env += ["PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"])
    }' <<<"$config" >config.json
  jq -n --arg tag "$IMAGE_REPO/$name:$IMAGE_TAG" \
    '[{Config: "config.json", RepoTags: [$tag], Layers: ["layer.tar"]}]' >manifest.json
  tar -cf "$CACHE/images/$name.tar" manifest.json config.json layer.tar
  cd /
  rm -rf --one-file-system "$work"
}

# load_image NAME: imports a built image into the running cluster, once.
load_image() {
  local archive=$CACHE/images/$1.tar mark=$STATE/loaded-$1
  [[ $mark -nt $archive ]] && return
  in_cluster ctr images import "$archive" >/dev/null
  touch "$mark"
}

provide_images() {
  local name
  for name; do
    build_image "$name"
    if is_up; then load_image "$name"; fi
  done
}
