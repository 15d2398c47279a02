#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <list>
#include <thread>

#include "compiler/source/hash.h"
#include "renderer/gl/context.h"
#include "renderer/gl/program.h"

namespace shaderpack {

/// The only argument of a process that is to call `serve_links`.
inline constexpr std::string_view link_worker_argument = "--link-worker";

/// Other processes that link programs for this one. NVIDIA's compiler holds one lock for half of
/// its work, so no number of threads gets it past two cores. Any thread may use them.
class LinkWorkers {
public:
    /// As the driver gives it, after its format. Empty if the program has to be linked here, as
    /// when it has a fault or no worker can be had.
    using Binary = std::shared_future<std::string>;

    /// They are started as work comes, and end when it stops.
    LinkWorkers(std::filesystem::path program, const Driver& driver, unsigned most);

    /// Contexts that ask for the same text share the work.
    Binary link(const ProgramGlsl& text);
    /// Waits for them all.
    std::vector<std::string> link_all(const std::vector<ProgramGlsl>& texts);

private:
    struct Job {
        std::string request;
        std::promise<std::string> binary;
    };

    void work(const std::stop_token& stop);

    std::filesystem::path program_;
    unsigned most_;
    std::string driver_;
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<Job> jobs_;
    std::size_t unfinished_ = 0;
    std::map<Hash, Binary> known_;
    std::size_t known_bytes_ = 0;
    std::list<std::jthread> threads_;  ///< One for each process. Last, since they use the rest.
};

/// Empty if the driver of the current context refuses it.
GlHandle load_binary(const std::string& binary);

/// Answers a `LinkWorkers` on the standard streams, until it goes. False if there is no driver.
bool serve_links(std::istream& requests, std::ostream& answers);

/// Says that this process's own program takes the workers' arguments.
void allow_workers();
bool has_workers();

/// The process's own, for the driver that is first named.
LinkWorkers& link_workers(const Driver& driver);

/// As `LinkWorkers::link_all`.
using OutsideLinker = std::function<std::vector<std::string>(const std::vector<ProgramGlsl>&)>;

/// For a process that shares another's workers.
void borrow_linker(OutsideLinker linker);
/// For the current context. Empty if it is to link everything itself.
OutsideLinker outside_linker();

}  // namespace shaderpack
