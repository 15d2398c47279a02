#pragma once

#include <string>
#include <vector>

#include "validator/pack_check.h"

/// `check --fix` and `check --diff`.
namespace shaderpack {

struct FixChoice {
    Safety riskiest = Safety::Safe;
    std::vector<Rule> rules;  ///< Empty for all.
};

/// A pack before and after its fixes. Nothing is on disk until `write`.
class Mending {
public:
    /// Applies fixes and checks again, until none is left that mends its finding and adds no error.
    Mending(const PackFiles& files, const Request& request, const CheckHooks& hooks,
            const FixChoice& choice);

    const PackFiles& mended_files() const { return after_; }
    const FixNews& news() const { return news_; }

    /// As `patch -p1` and `git apply` take it, from the pack's root.
    std::string diff() const;
    /// Replaces each changed file in one step. If any is read-only or has changed since it was
    /// read, this writes none and throws `Failure`.
    void write() const;

private:
    PackFiles before_;
    PackFiles after_;
    FixNews news_;
};

}  // namespace shaderpack
