#pragma once

#include <functional>
#include <memory>

namespace shaderpack {

/// A point after all that the current context has been given so far.
class Fence {
public:
    Fence();

    bool is_passed() const;
    /// False if `gives_up`, which is asked about once a millisecond, says so first.
    bool wait(const std::function<bool()>& gives_up) const;

private:
    std::unique_ptr<void, void (*)(void*)> sync_;
};

}  // namespace shaderpack
