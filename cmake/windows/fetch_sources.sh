#!/usr/bin/env bash
# Gathers in FOLDER the sources that libraries.cmake builds, at the versions that the Linux build
# uses. apt checks their signatures, and the system's own apt settings stay as they are.
set -euo pipefail
folder=$(realpath -m "$1")
script=$(realpath "$0")
cmp -s "$script" "$folder/fetched_by" && exit

work=$folder.partial
rm -rf "$work" "$folder"
mkdir -p "$work"/{apt/lists/partial,include}
cd "$work/apt"
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
echo "deb-src [signed-by=$keyring] http://deb.debian.org/debian bookworm main" >sources.list
apt=(apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$PWD" -o Dir::State::Lists="$PWD/lists"
    -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-)
"${apt[@]}" update

for package in glslang spirv-tools spirv-cross fmtlib libpng1.6 minizip uriparser libdeflate lz4 \
    glfw3 imgui libwebp; do
    "${apt[@]}" source --download-only "$package"
    dpkg-source -q --no-check --no-copy -x "$package"_*.dsc "../${package//-/_}"
done
# Only the upstream archive: the Windows build uses nothing from Debian's packaging of it.
"${apt[@]}" source --download-only --tar-only libepoxy
mkdir ../epoxy
tar -xf libepoxy_*.orig.tar.* -C ../epoxy --strip-components=1

cd "$work"
for api in gl wgl; do
    generate=(python3 epoxy/src/gen_dispatch.py "epoxy/registry/$api.xml")
    "${generate[@]}" --header --no-source --outputdir=epoxy/include/epoxy
    "${generate[@]}" --source --no-header --outputdir=epoxy/src
done
touch epoxy/src/config.h
cp libpng1.6/scripts/pnglibconf.h.prebuilt libpng1.6/pnglibconf.h

# These are the same for every system, but must be seen apart from Linux's own headers.
ln -s /usr/include/{cereal,CLI,glm,nlohmann,spirv,toml++,tsl,utf8,utf8.h,xxhash.h} /usr/include/stb/* include/
ln -s ../spirv_cross include/
rm -r apt
cp "$script" fetched_by
mv "$work" "$folder"
