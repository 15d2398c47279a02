#pragma once

#include <functional>

#include "renderer/image/image.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {

/// A program that is ended with this object.
class Process {
public:
    /// Its output goes to `log`.out and `log`.err.
    Process(const Lines& command, const std::string& log);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Returns its exit status.
    int wait();
    std::string out() const;
    std::string err() const;
    /// Clock ticks of CPU time, over all its threads.
    long cpu_ticks() const;

private:
    std::string log_;
    int id_ = 0;
};

/// Whether something becomes true within a minute.
bool eventually(const std::function<bool()>& holds);

/// An X server of 800x500 pixels with no monitor, whose keys and mouse a test works.
class VirtualScreen {
public:
    VirtualScreen();

    /// Runs `shaderpack preview` over the whole screen, in the `empty` scene unless `arguments` say
    /// otherwise, from `folder()`, and waits for its first frame.
    Process& open_preview(const std::string& pack, const Lines& arguments = {"--scene", "empty"});
    /// By its key, and returns its exit status.
    int close_preview();
    /// What it has said of each frame.
    std::vector<Json> frames() const;

    /// Arguments of xdotool, such as "key p".
    void send(const std::string& input) const;
    Rgba pixel(int x, int y) const;
    const TemporaryFolder& folder() const { return folder_; }

private:
    TemporaryFolder folder_;
    Process server_;
    std::string display_;
    std::optional<Process> preview_;
};

}  // namespace shaderpack::testing
