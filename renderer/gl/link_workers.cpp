#include "renderer/gl/link_workers.h"

#include <atomic>
#include <iostream>

#include <epoxy/gl.h>

#include "compiler/source/bytes.h"
#include "compiler/source/channel.h"
#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"

namespace shaderpack {
namespace {

std::atomic<bool> are_workers_allowed = false;
OutsideLinker borrowed_linker;

std::optional<std::string> ask(process::Child& worker, const std::string& request) {
    return send_message(worker, request) ? receive_message(worker) : std::nullopt;
}

std::string binary_of(const GlHandle& program) {
    GLint size = 0;
    if (has_linked(program)) glGetProgramiv(program.id(), GL_PROGRAM_BINARY_LENGTH, &size);
    if (size == 0) return {};
    std::string bytes(size, '\0');
    GLenum format = 0;
    glGetProgramBinary(program.id(), size, nullptr, &format, bytes.data());
    return to_bytes(format, bytes);
}

}  // namespace

LinkWorkers::LinkWorkers(std::filesystem::path program, const Driver& driver, unsigned most)
    : program_(std::move(program)), most_(most), driver_(driver.name()) {}

LinkWorkers::Binary LinkWorkers::link(const ProgramGlsl& text) {
    std::string request = to_bytes(driver_, text);
    const Hash key = hash_of(request);
    const std::lock_guard lock(mutex_);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    Job& job = jobs_.emplace_back(Job{std::move(request), {}});
    if (++unfinished_ > threads_.size() && threads_.size() < most_)
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    posted_.notify_one();
    return known_[key] = job.binary.get_future();
}

std::vector<std::string> LinkWorkers::link_all(const std::vector<ProgramGlsl>& texts) {
    std::vector<Binary> promised;
    promised.reserve(texts.size());
    for (const ProgramGlsl& text : texts) promised.push_back(link(text));
    std::vector<std::string> binaries;
    binaries.reserve(texts.size());
    for (const Binary& binary : promised) binaries.push_back(binary.get());
    return binaries;
}

void LinkWorkers::work(const std::stop_token& stop) {
    constexpr std::chrono::seconds patience(10);
    constexpr std::size_t most_known_bytes = 256 << 20;
    const auto has_job = [&] { return !jobs_.empty(); };
    std::unique_ptr<process::Child> worker;
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
        if (worker && !posted_.wait_for(lock, stop, patience, has_job)) {
            // An idle one holds video memory.
            lock.unlock();
            worker.reset();
            lock.lock();
        }
        // Other contexts come to ask for the same programs for a while.
        if (!posted_.wait_for(lock, stop, 6 * patience, has_job) && unfinished_ == 0)
            known_.clear();
        if (!posted_.wait(lock, stop, has_job)) return;
        Job job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        if (!worker) worker = process::Child::start(program_, link_worker_argument);
        std::optional<std::string> binary = worker ? ask(*worker, job.request) : std::nullopt;
        if (!binary) worker.reset();
        lock.lock();
        if (binary && (known_bytes_ += binary->size()) > most_known_bytes) {
            known_.clear();
            known_bytes_ = 0;
        }
        --unfinished_;
        job.binary.set_value(std::move(binary).value_or(""));
    }
}

GlHandle load_binary(const std::string& binary) {
    if (binary.empty()) return {};
    GLenum format = 0;
    std::string bytes;
    from_bytes(binary, format, bytes);
    GlHandle program(GlKind::Program);
    glProgramBinary(program.id(), format, bytes.data(), static_cast<GLsizei>(bytes.size()));
    return has_linked(program) ? std::move(program) : GlHandle();
}

bool serve_links(std::istream& requests, std::ostream& answers) try {
    const GlContext context;
    while (std::optional<std::string> request = process::receive_message(requests)) {
        std::string driver;
        ProgramGlsl text;
        from_bytes(*std::move(request), driver, text);
        // A window can be on another GPU than the first.
        const bool is_ours = driver == context.driver().name();
        process::send_message(answers, is_ours ? binary_of(start_linking(text)) : "");
    }
    return true;
} catch (const Failure&) {
    return false;
}

void allow_workers() {
    are_workers_allowed = true;
}

bool has_workers() {
    return are_workers_allowed;
}

LinkWorkers& link_workers(const Driver& driver) {
    // Each has a context of its own.
    constexpr std::int64_t video_bytes_each = 768 << 20;
    // Never destroyed, so that the command does not wait for them as it ends.
    static auto* const workers =
        new LinkWorkers(process::own_program(), driver,
                        static_cast<unsigned>(std::clamp<std::int64_t>(
                            driver.video_bytes / video_bytes_each, 2, thread_count(0))));
    return *workers;
}

void borrow_linker(OutsideLinker linker) {
    borrowed_linker = std::move(linker);
}

OutsideLinker outside_linker() {
    if (thread_count(0) <= 2 || !gl_vendor().starts_with("NVIDIA")) return {};
    if (borrowed_linker || !are_workers_allowed) return borrowed_linker;
    static LinkWorkers& workers = link_workers(current_driver());
    return std::bind_front(&LinkWorkers::link_all, &workers);
}

}  // namespace shaderpack
