#include "validator/cache/memo_cache.h"

#include "compiler/findings/archive.h"

namespace shaderpack {

void with_kept_memo(const std::optional<CacheEntry>& entry,
                    const std::function<void(Memo&)>& work) {
    Memo::Results earlier;
    if (std::string bytes = entry ? entry->read() : ""; !bytes.empty())
        from_bytes(std::move(bytes), earlier);
    Memo memo(std::move(earlier));
    work(memo);
    if (entry && memo.has_news()) entry->write(to_bytes(memo.used()));
}

}  // namespace shaderpack
