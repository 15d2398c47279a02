#include "cli/install/game_folder.h"

#include <zlib.h>

#include "compiler/game/game_folders.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

/// A CRC-32 and a size. Later releases read the record, so it cannot use `Hash`, which may change.
std::string record_line(std::string_view zip_bytes) {
    const auto* bytes = reinterpret_cast<const Bytef*>(zip_bytes.data());
    return fmt::format("{:08x} {}\n", crc32_z(0, bytes, zip_bytes.size()), zip_bytes.size());
}

}  // namespace

fs::path shaderpacks_folder(const std::string& named) {
    if (!named.empty()) {
        if (!fs::is_directory(named)) throw Failure("--install-to: {} is not a folder", named);
        return named;
    }
    const fs::path game = usual_game_folder();
    if (!fs::is_directory(game)) {
        throw Failure("the game is not in {}; name its shaderpacks folder with --install-to",
                      game.string());
    }
    return game / "shaderpacks";
}

void install_zip(std::string_view zip, const fs::path& destination) {
    const fs::path record =
        destination.parent_path() / ('.' + destination.filename().string() + ".shaderpack");
    std::string old_line;
    if (const fs::file_status old = fs::symlink_status(destination); fs::exists(old)) {
        if (fs::is_regular_file(old)) old_line = record_line(read_file(destination));
        if (old_line.empty() || !fs::exists(record) || !has_text(read_file(record), old_line)) {
            throw Failure(
                "{} was not installed by shaderpack, or has changed since, so it was left alone; "
                "move it away, or give the zip another name",
                destination.string());
        }
    }

    // The record names both zips for now, so that it is true wherever a kill falls.
    write_file(record, old_line + record_line(zip));
    write_file(destination, zip);
    write_file(record, record_line(zip));
}

}  // namespace shaderpack
