#include "compiler/source/pack_files.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>

#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/links.h"
#include "compiler/source/text.h"
#include "compiler/source/zip_reader.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

/// Lists a folder as the game sees it, following links, and notes where they lead.
class FolderWalk {
public:
    explicit FolderWalk(PackFiles& files, std::size_t depth = SIZE_MAX)
        : files_(files), root_(real_path(files.origin)), depth_(depth) {}

    void add_root_files() {
        for (const auto& entry : fs::directory_iterator(root_)) {
            if (entry.is_regular_file()) visit(entry, entry.path().filename().string(), root_);
        }
    }

    void add_folder(const std::string& folder) {
        const fs::path path = root_ / folder;
        const fs::path parent = real_path(path.parent_path());
        is_plain_ = parent == path.parent_path();
        visit(fs::directory_entry(path), folder, parent);
    }

private:
    void visit(const fs::directory_entry& entry, const std::string& name, const fs::path& parent) {
        const bool needs_resolving = may_be_link(entry);
        if (std::error_code broken; needs_resolving && !entry.exists(broken)) return;
        const fs::path real = needs_resolving ? real_path(entry) : parent / entry.path().filename();
        const bool is_file = entry.is_regular_file();
        if (!is_file && (!entry.is_directory() || is_within(parent, real) || contains(open_, real)))
            return;
        if (needs_resolving && real != parent / entry.path().filename())
            files_.link_targets.push_back(real);
        if (is_file) {
            add_file(name, real, entry.file_size());
        } else if (open_.size() <= depth_) {
            if (++folders_ > limits::pack_files) {
                throw Failure("the pack is over the limit of 100,000 files");
            }
            open_.push_back(real);
            for (const auto& child : fs::directory_iterator(real)) {
                visit(child, name + '/' + child.path().filename().string(), real);
            }
            open_.pop_back();
        }
    }

    void add_file(const std::string& name, const fs::path& real, std::uint64_t size) {
        if (files_.has(name)) return;
        PackFiles::Entry file(size, [real] { return read_file(real); });
        if (!files_.link_targets.empty() || !is_plain_) {
            const std::string where =
                is_within(real, root_) ? real.lexically_relative(root_).generic_string() : "..";
            if (where != name) file.linked_path = where;
        }
        files_.add(name, std::move(file));
    }

    PackFiles& files_;
    fs::path root_;
    std::size_t depth_;
    bool is_plain_ = true;        ///< No link leads to where the walk began.
    std::vector<fs::path> open_;  ///< The folders being listed, so that links cannot loop.
    std::size_t folders_ = 0;
};

/// Why a folder is not a pack, and what was probably meant.
[[noreturn]] void refuse_folder(const fs::path& folder) {
    std::string hint;
    for (const auto& entry : fs::directory_iterator(folder)) {
        std::error_code unreadable;
        const std::string name = entry.path().filename().string();
        if (to_lower(name) == "shaders" && name != "shaders") {
            hint = fmt::format("; rename `{}`, since the game needs the name in lower case", name);
            break;
        }
        if (fs::is_directory(entry.path() / "shaders", unreadable)) {
            hint = fmt::format("; did you mean {}?", entry.path().string());
        }
    }
    throw Failure("{} is not a shader pack: it has no `shaders` folder{}", folder.string(), hint);
}

/// Without preprocessing, a file is seen whichever branch names it.
void add_data_beside_shaders(PackFiles& files) {
    constexpr std::string_view properties = "shaders/shaders.properties";
    if (!files.has(properties)) return;
    std::string text = files.read_text(properties);
    if (!has_text(text, "../")) return;
    std::ranges::replace_if(
        text, [](char c) { return c == '=' || c == '\r' || c == '\n'; }, ' ');
    for (const std::string_view word : split_words(text)) {
        if (!has_text(word, "../")) continue;
        const std::string path = path_of_data(word);
        for (const std::string& each : {path, path + ".mcmeta"}) {
            std::error_code unreadable;
            if (!each.starts_with("..") && fs::is_regular_file(files.origin / each, unreadable) &&
                exists_as_spelt(files.origin, each))
                add_folder(files, each);
        }
    }
}

PackFiles open_folder(fs::path folder) {
    if (!fs::is_directory(folder / "shaders") || !exists_as_spelt(folder, "shaders")) {
        const fs::path real = fs::canonical(folder);
        if (real.filename() != "shaders") refuse_folder(folder);
        folder = real.parent_path();
    }
    PackFiles files;
    files.origin = folder;
    files.is_folder = true;
    FolderWalk walk(files);
    walk.add_root_files();
    walk.add_folder("shaders");
    add_data_beside_shaders(files);
    return files;
}

}  // namespace

struct PackFiles::Entry::Bytes {
    std::function<std::string()> load;
    std::mutex mutex;
    std::optional<std::string> text;
};

PackFiles::Entry::Entry(std::uint64_t listed_size, std::function<std::string()> load)
    : size(listed_size), bytes_(std::make_shared<Bytes>()) {
    bytes_->load = std::move(load);
}

const std::string& PackFiles::Entry::read() const {
    const std::lock_guard lock(bytes_->mutex);
    if (!bytes_->text) bytes_->text = bytes_->load();
    return *bytes_->text;
}

bool PackFiles::Entry::was_read() const {
    const std::lock_guard lock(bytes_->mutex);
    return bytes_->text.has_value();
}

PackFiles PackFiles::open(const fs::path& path) {
    if (fs::is_directory(path)) return open_folder(path);
    if (fs::is_regular_file(path)) {
        if (const std::string ending = path.extension().string();
            ending != ".zip" && to_lower(ending) == ".zip")
            throw Failure("the game does not list {}: `.zip` must be in lower case", path.string());
        return read_zip(path);
    }
    if (fs::exists(path)) throw Failure("{} is neither a folder nor a zip", path.string());
    throw Failure("{} does not exist", path.string());
}

void PackFiles::add(std::string path, Entry entry) {
    Entry& slot = entries_[std::move(path)];
    total_size_ += std::min(entry.size, limits::pack_bytes + 1) - slot.size;
    slot = std::move(entry);
    if (entries_.size() > limits::pack_files) {
        throw Failure("the pack is over the limit of 100,000 files");
    }
    if (total_size_ > limits::pack_bytes) {
        throw Failure("the pack is over the limit of 4 GiB unpacked");
    }
}

void PackFiles::add_text(std::string path, std::string text) {
    const std::uint64_t size = text.size();
    add(std::move(path), {size, [own = std::move(text)]() mutable { return std::move(own); }});
}

std::string PackFiles::read(std::string_view path) const {
    return entries_.find(path)->second.read();
}

std::string PackFiles::read_text(std::string_view path) const {
    if (entries_.find(path)->second.size > limits::source_bytes) {
        throw Failure("{} is over the limit of 16 MiB for one source or properties file", path);
    }
    return read(path);
}

std::vector<std::string_view> PackFiles::below(std::string_view folder) const {
    const std::string prefix = std::string(folder) + '/';
    std::vector<std::string_view> paths;
    for (auto entry = entries_.lower_bound(prefix);
         entry != entries_.end() && entry->first.starts_with(prefix); ++entry) {
        paths.emplace_back(entry->first);
    }
    return paths;
}

std::string path_of_data(std::string_view written) {
    return fs::path(fmt::format("shaders/{}", written)).lexically_normal().generic_string();
}

void add_folder(PackFiles& files, const std::string& folder, std::size_t depth) {
    FolderWalk(files, depth).add_folder(folder);
}

}  // namespace shaderpack
