#include "renderer/save/save_files.h"

#include <algorithm>

#include "compiler/source/failure.h"
#include "renderer/save/save_limits.h"

namespace shaderpack {

SaveFile::SaveFile(const std::filesystem::path& path) {
    stream_.rdbuf()->pubsetbuf(nullptr, 0);  // So that each read sees the file as it is then.
    stream_.open(path, std::ios::binary);
    if (!stream_) throw Failure("{} cannot be opened", path.filename().string());
}

std::string SaveFile::read(std::size_t offset, std::size_t size) {
    if (bytes_) return bytes_->substr(std::min(offset, bytes_->size()), size);
    std::string bytes(size, '\0');
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(offset));
    bytes.resize(stream_.read(bytes.data(), static_cast<std::streamsize>(size)).gcount());
    return bytes;
}

std::string SaveFile::read_all() {
    const std::size_t size =
        bytes_ ? bytes_->size() : static_cast<std::size_t>(stream_.seekg(0, std::ios::end).tellg());
    if (size > limits::nbt_bytes)
        throw Failure("it is over the limit of {} MiB", limits::nbt_bytes / limits::mebibyte);
    return read(0, size);
}

std::vector<std::string> SaveFiles::list(const std::string& folder) const {
    std::vector<std::string> names;
    if (zip_) {
        for (auto file = zip_->lower_bound(folder);
             file != zip_->end() && file->first.starts_with(folder); ++file) {
            std::string name = file->first.substr(folder.size());
            if (const std::size_t slash = name.find('/'); slash != std::string::npos)
                name.resize(slash + 1);
            if (names.empty() || names.back() != name) names.push_back(std::move(name));
        }
        return names;
    }
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder_ / folder, ignored))
        names.push_back(entry.path().filename().string() +
                        (entry.is_directory(ignored) ? "/" : ""));
    std::ranges::sort(names);
    return names;
}

bool SaveFiles::has(const std::string& path) const {
    std::error_code ignored;
    return zip_ ? zip_->contains(path) : is_regular_file(folder_ / path, ignored);
}

std::optional<SaveFile> SaveFiles::open(const std::string& path) const {
    if (!has(path)) return std::nullopt;
    if (!zip_) return SaveFile(folder_ / path);

    const ZipFile& file = zip_->at(path);
    constexpr std::size_t most = limits::zipped_region_bytes;
    if (file.size > most)
        throw Failure("{} unpacks past the limit of {} MiB", path, most / limits::mebibyte);
    const std::lock_guard lock(mutex_);
    if (!unzipped_.contains(path)) {
        if ((unzipped_bytes_ += file.size) > most) {
            unzipped_.clear();
            unzipped_bytes_ = file.size;
        }
        try {
            unzipped_[path] = {std::make_shared<const std::string>(file.read())};
        } catch (const Failure& failure) {
            unzipped_[path] = {nullptr, failure.what()};
        }
    }
    const Unzipped& found = unzipped_[path];
    if (!found.bytes) throw Failure("{}", found.fault);
    return SaveFile(found.bytes);
}

}  // namespace shaderpack
