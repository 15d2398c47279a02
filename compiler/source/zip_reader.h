#pragma once

#include <filesystem>

#include "compiler/source/pack_files.h"

namespace shaderpack {

/// Lists a zipped pack as Iris sees it through Java's zip file system. Its root is the folder that
/// holds `shaders`, at whatever depth. Entries are unpacked when read. Throws `Failure` if Java
/// would refuse the zip, or if Iris would find no pack in it.
PackFiles read_zip(const std::filesystem::path& path);

struct ZipFile {
    std::uint64_t size = 0;
    std::function<std::string()> read;  ///< Unpacks it at each call. Throws `Failure`.
};
using ZipFiles = std::map<std::string, ZipFile>;

/// Lists a jar or a resource pack from its top. Throws `Failure` if Java would refuse it.
ZipFiles list_game_zip(const std::filesystem::path& path);

/// Lists a zip that the game does not open, and so may be one that Java would refuse. Paths use
/// `/`.
ZipFiles list_zip(const std::filesystem::path& path);

}  // namespace shaderpack
