#include "compiler/spirv/memo.h"

namespace shaderpack {

const std::string* Memo::find(LastingKey key) {
    const std::lock_guard lock(mutex_);
    used_.insert(earlier_.extract(key));
    const auto found = used_.find(key);
    return found != used_.end() ? &found->second : nullptr;
}

void Memo::add(LastingKey key, std::string result) {
    const std::lock_guard lock(mutex_);
    used_.emplace(key, std::move(result));
    has_news_ = true;
}

}  // namespace shaderpack
