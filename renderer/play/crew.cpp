#include "renderer/play/crew.h"

namespace shaderpack {

void Crew::run(std::size_t count, const Job& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    count_ = count;
    next_ = 0;
    while (threads_.size() < std::min<std::size_t>(most_threads_, count))
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    changed_.notify_all();
    changed_.wait(lock, [&] { return next_ == count_ && running_ == 0; });
    if (failure_) std::rethrow_exception(failure_);
}

void Crew::work(const std::stop_token& stop) {
    std::unique_ptr<Playtester> tester;
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return next_ < count_; })) {
        const std::size_t item = next_++;
        ++running_;
        lock.unlock();
        std::exception_ptr failure;
        try {
            if (!tester) tester = hire_();
            (*job_)(item, *tester);
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        --running_;
        if (failure && !failure_) failure_ = failure;
        if (failure) next_ = count_;
        changed_.notify_all();
    }
}

}  // namespace shaderpack
