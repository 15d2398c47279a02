#include "compiler/source/disk.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "compiler/source/failure.h"
#include "compiler/source/limits.h"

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
    std::ofstream file(pending.path(), std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file) throw Failure("cannot write {}: {}", path.string(), std::strerror(errno));
    pending.commit();
}

PendingFile::PendingFile(fs::path destination) : destination_(std::move(destination)) {
    if (fs::exists(destination_) && !fs::is_regular_file(destination_)) {
        throw Failure("cannot write {}: it exists and is not a file", destination_.string());
    }
    std::error_code problem;
    if (destination_.has_parent_path()) fs::create_directories(destination_.parent_path(), problem);
    if (problem) throw Failure("cannot write {}: {}", destination_.string(), problem.message());

    thread_local std::mt19937_64 random{std::random_device{}()};
    temporary_ = destination_.parent_path() / fmt::format(".shaderpack-{:016x}.tmp", random());
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void PendingFile::commit() {
    std::error_code problem;
    fs::rename(temporary_, destination_, problem);
    if (problem) throw Failure("cannot write {}: {}", destination_.string(), problem.message());
    temporary_.clear();
}

}  // namespace shaderpack
