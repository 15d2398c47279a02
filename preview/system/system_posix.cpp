#include <algorithm>
#include <cstdio>
#include <set>
#include <thread>

#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#include "preview/system/system.h"

namespace shaderpack::preview {
namespace {

namespace fs = std::filesystem;

class Inotify final : public ChangeNotices {
public:
    explicit Inotify(const std::vector<fs::path>& paths) {
        for (const fs::path& path : paths) {
            add(path.parent_path(), path.filename().string());
            add_tree(path / "shaders");  // First, in case the rest is too much.
            add_tree(path);
        }
    }
    ~Inotify() override {
        // The kernel takes some milliseconds over it, which a reload should not wait for.
        std::thread(close, descriptor_).detach();
    }

    bool wait(std::chrono::milliseconds most) override {
        pollfd waiting{descriptor_, POLLIN, 0};
        if (poll(&waiting, 1, static_cast<int>(most.count())) <= 0) return false;
        alignas(inotify_event) char bytes[16384];
        const ssize_t size = read(descriptor_, bytes, sizeof bytes);
        bool matters = false;
        for (ssize_t at = 0; at < size;) {
            const auto* event = reinterpret_cast<const inotify_event*>(bytes + at);
            matters |= event->len == 0 || names_.contains({event->wd, ""}) ||
                       names_.contains({event->wd, event->name});
            at += static_cast<ssize_t>(sizeof *event + event->len);
        }
        return matters;
    }

private:
    /// An empty name stands for all.
    bool add(const fs::path& folder, const std::string& name) {
        const int watch = inotify_add_watch(
            descriptor_, folder.c_str(),
            IN_ONLYDIR | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE);
        return watch >= 0 && names_.emplace(watch, name).second;
    }

    void add_tree(const fs::path& folder) {
        constexpr std::size_t most_folders = 1000;
        if (names_.size() > most_folders || !add(folder, "")) return;
        std::error_code gone;
        for (fs::directory_iterator entry(folder, gone), end; entry != end; entry.increment(gone)) {
            if (entry->is_directory(gone) && !entry->path().filename().string().starts_with('.'))
                add_tree(entry->path());
        }
    }

    int descriptor_ = inotify_init1(IN_CLOEXEC);
    std::set<std::pair<int, std::string>> names_;
};

}  // namespace

std::unique_ptr<ChangeNotices> ChangeNotices::listen(const std::vector<fs::path>& paths) {
    return std::make_unique<Inotify>(paths);
}

bool launch(const std::vector<std::string>& command) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    pid_t child = 0;
    if (posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ) != 0) return false;
    std::thread(waitpid, child, nullptr, 0).detach();
    return true;
}

fs::path font_with(char32_t character, bool is_monospaced) {
    const std::string command = fmt::format(
        "fc-match -f '%{{file}}' '{}:scalable=true:color=false:charset={:x}' 2>/dev/null",
        is_monospaced ? "monospace" : "sans", static_cast<std::uint32_t>(character));
    std::FILE* output = popen(command.c_str(), "r");
    if (output == nullptr) return {};
    std::string path(4096, '\0');
    path.resize(std::fread(path.data(), 1, path.size(), output));
    pclose(output);
    return path;
}

}  // namespace shaderpack::preview
