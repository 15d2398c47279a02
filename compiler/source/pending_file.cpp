#include "compiler/source/pending_file.h"

#include <cstring>
#include <fstream>
#include <mutex>
#include <random>
#include <set>

#include "compiler/source/failure.h"
#include "compiler/source/process.h"
#include "compiler/source/text.h"

namespace shaderpack {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view pending_prefix = ".shaderpack-";

struct PendingFiles {
    std::mutex mutex;
    std::set<fs::path> paths;
    std::set<fs::path> cleared_folders;
};

/// Never freed, since an interrupt can come while the program ends.
PendingFiles& pending_files() {
    static auto* const files = new PendingFiles;
    return *files;
}

/// A pending file's name has the number of its process, so that one still at work is left alone.
void remove_abandoned(const fs::path& folder) {
    std::error_code ignored;
    for (fs::directory_iterator file(folder, ignored); file != fs::directory_iterator();
         file.increment(ignored)) {
        const std::string whole_name = file->path().filename().string();
        std::string_view name = whole_name;
        if (!consume(name, pending_prefix) || !name.ends_with(".tmp")) continue;
        const auto owner = parse_integer(name.substr(0, name.find('-')));
        if (!owner || !process::is_running(*owner)) fs::remove(file->path(), ignored);
    }
}

}  // namespace

PendingFile::PendingFile(fs::path destination) : destination_(std::move(destination)) {
    if (fs::exists(destination_) && !fs::is_regular_file(destination_)) {
        throw Failure("cannot write {}: it exists and is not a file", destination_.string());
    }
    const fs::path folder = destination_.has_parent_path() ? destination_.parent_path() : ".";
    std::error_code problem;
    fs::create_directories(folder, problem);
    if (problem) throw Failure("cannot write {}: {}", destination_.string(), problem.message());
    thread_local std::mt19937_64 random{std::random_device{}()};
    temporary_ = folder / fmt::format("{}{}-{:016x}.tmp", pending_prefix, process::id(), random());

    PendingFiles& pending = pending_files();
    const std::lock_guard lock(pending.mutex);
    if (pending.cleared_folders.insert(folder).second) remove_abandoned(folder);
    pending.paths.insert(temporary_);
}

PendingFile::~PendingFile() {
    std::error_code gone;
    fs::remove(temporary_, gone);
    const std::lock_guard lock(pending_files().mutex);
    pending_files().paths.erase(temporary_);
}

void PendingFile::write(std::string_view bytes) const {
    std::ofstream file(temporary_, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file) throw Failure("cannot write {}: {}", destination_.string(), std::strerror(errno));
}

void PendingFile::commit() {
    // So that an interrupt does not show as a failure to write.
    const std::lock_guard lock(pending_files().mutex);
    std::error_code problem;
    fs::rename(temporary_, destination_, problem);
    if (problem) throw Failure("cannot write {}: {}", destination_.string(), problem.message());
}

void remove_pending_files_on_interrupt() {
    process::before_interrupt([] {
        pending_files().mutex.lock();  // For good, so that no further file is begun.
        std::error_code gone;
        for (const fs::path& path : pending_files().paths) fs::remove(path, gone);
    });
}

}  // namespace shaderpack
