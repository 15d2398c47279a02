#include "tests/preview/virtual_screen.h"

#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {

Process::Process(const Lines& command, const std::string& log) : log_(log) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const auto& [stream, ending] : {std::pair(1, ".out"), {2, ".err"}}) {
        posix_spawn_file_actions_addopen(&files, stream, (log + ending).c_str(),
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600);
    }
    const int problem = posix_spawnp(&id_, words[0], &files, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    INFO(command[0] << " must be installed");
    REQUIRE(problem == 0);
}

Process::~Process() {
    if (id_ == 0) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

int Process::wait() {
    int status = -1;
    if (eventually([&] { return waitpid(id_, &status, WNOHANG) != 0; })) id_ = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string Process::out() const {
    return read_file(log_ + ".out");
}

std::string Process::err() const {
    return read_file(log_ + ".err");
}

long Process::cpu_ticks() const {
    std::string line;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", id_)), line);
    const std::vector<std::string_view> fields = split_words(line);
    return parse_integer(fields.at(13)).value_or(0) + parse_integer(fields.at(14)).value_or(0);
}

bool eventually(const std::function<bool()>& holds) {
    for (int attempt = 0; attempt < 2000; ++attempt) {
        if (holds()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    return false;
}

VirtualScreen::VirtualScreen()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "800x500x24", "-fbdir", folder_.path(),
               "-nolisten", "tcp", "-noreset"},
              folder_ / "server") {
    REQUIRE(eventually([&] { return server_.out().ends_with('\n'); }));
    display_ = fmt::format("DISPLAY=:{}", trim(server_.out()));
}

Process& VirtualScreen::open_preview(const std::string& pack, const Lines& arguments) {
    // The view is kept in the cache folder, which Mesa would otherwise move to as well.
    const char* home = std::getenv("HOME");
    Lines command = {
        "env",
        "-C",
        folder_.path(),
        "--unset=WAYLAND_DISPLAY",
        display_,
        "XDG_CACHE_HOME=" + (folder_ / "cache"),
        fmt::format("MESA_SHADER_CACHE_DIR={}/.cache", home != nullptr ? home : "/tmp"),
        SHADERPACK_PROGRAM,
        "preview",
        pack,
        "--software",
        "--size",
        "800x500",
        "--format",
        "json"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    Process& preview = preview_.emplace(command, folder_ / "preview");
    const bool has_drawn = eventually([&] { return !frames().empty() || !preview.err().empty(); });
    INFO(preview.err());
    REQUIRE((has_drawn && !frames().empty()));
    // With no window manager, the keys go to whatever is under the pointer.
    send("mousemove 200 400");
    return preview;
}

int VirtualScreen::close_preview() {
    send("key F10");
    return preview_ ? preview_->wait() : -1;
}

std::vector<Json> VirtualScreen::frames() const {
    std::vector<Json> all;
    std::istringstream lines(read_file(folder_ / "preview.out"));
    for (std::string line; std::getline(lines, line) && !lines.eof();)
        all.push_back(Json::parse(line));
    return all;
}

void VirtualScreen::send(const std::string& input) const {
    Lines command = {"env", display_, "xdotool"};
    for (const std::string_view word : split_words(input)) command.emplace_back(word);
    Process tool(command, folder_ / "input");
    REQUIRE(tool.wait() == 0);
}

Rgba VirtualScreen::pixel(int x, int y) const {
    // An XWD file ends with its pixels, as blue, green, red and a spare byte.
    std::ifstream file(folder_ / "Xvfb_screen0", std::ios::binary);
    file.seekg(((y - 500) * 800 + x) * 4, std::ios::end);
    const int blue = file.get();
    const int green = file.get();
    return {file.get(), green, blue, 255};
}

}  // namespace shaderpack::testing
