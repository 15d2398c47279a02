#include "compiler/source/disk.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/pending_file.h"

namespace shaderpack {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
    std::error_code problem;
    const auto size = fs::file_size(path, problem);
    if (problem) throw Failure("cannot read {}: {}", path.string(), problem.message());
    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw Failure("cannot read {}: {}", path.string(), std::strerror(errno));
    }
    return bytes;
}

std::string read_text_file(const fs::path& path) {
    if (fs::is_regular_file(path) && fs::file_size(path) > limits::source_bytes) {
        throw Failure("{} is over the limit of 16 MiB for one text file", path.string());
    }
    return read_file(path);
}

bool exists_as_spelt(fs::path folder, const fs::path& path) {
    if (!fs::exists(folder / path)) return false;
    folder /= path.root_path();
    for (const fs::path& part : path.relative_path()) {
        const auto is_part = [&](const fs::directory_entry& entry) {
            return entry.path().filename() == part;
        };
        const bool is_name = !part.empty() && part != "." && part != "..";
        if (is_name && std::none_of(fs::directory_iterator(folder), {}, is_part)) return false;
        folder /= part;
    }
    return true;
}

void write_file(const fs::path& path, std::string_view bytes) {
    PendingFile pending(path);
    pending.write(bytes);
    pending.commit();
}

}  // namespace shaderpack
