#pragma once

#include <deque>

#include "compiler/spirv/memo.h"
#include "validator/request.h"

/// The way into the validator, for the command line and the language server alike.
namespace shaderpack {

/// Checks a pack as the request asks, and applies its policy. If nothing that an earlier check read
/// has changed, that report is given again. Throws `Failure`.
Report check_pack(const PackFiles& files, const Request& request, const CheckHooks& hooks = {});

/// A pack that is ready for each of a request's installations, for commands that go on to do more
/// with what they checked.
class LoadedPack {
public:
    /// Throws `Failure`.
    LoadedPack(const PackFiles& files, Request request);

    /// For the first target.
    const Pack& pack() const { return packs_.front(); }
    const Plan& plan() const { return plans_.front(); }
    const Request& request() const { return request_; }
    /// What the user should hear about the request itself; empty if nothing.
    std::string remark() const;

    Report check(const CheckHooks& hooks = {}) const;
    /// Gives `work` the results of one kind that earlier runs kept, and keeps those that it uses.
    void with_memo(std::string_view kind, const std::function<void(Memo&)>& work) const;

private:
    const Pack& add(const PackFiles& files, const Environment& environment);

    Request request_;
    std::deque<Pack> packs_;
    std::deque<Plan> plans_;
};

}  // namespace shaderpack
