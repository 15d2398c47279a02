#include "compiler/package/bake/shared_text.h"

#include <algorithm>
#include <cstdint>

#include <fmt/core.h>
#include <tsl/robin_map.h>

#include "compiler/source/hash.h"

namespace shaderpack {
namespace {

// In bytes of text that take as much room in a zip, where text deflates to about a quarter.
constexpr std::size_t file_cost = 600;
constexpr std::size_t include_cost = 20;

/// Well inside the limit on the depth of includes.
constexpr int most_depth = 64;

/// A grammar in the manner of Re-Pair (Larsson and Moffat, 1999): neighbours that occur together
/// more than once become a rule, until none do.
class Grammar {
public:
    explicit Grammar(std::span<const BakedSource> sources) {
        tsl::robin_map<std::string_view, Id> known;
        for (const BakedSource& source : sources) {
            std::vector<Id>& sequence = sequences_.emplace_back();
            for (const std::string& passage : source.passages) {
                const auto [entry, is_new] = known.try_emplace(passage, rules_.size());
                if (is_new) rules_.push_back({passage});
                sequence.push_back(entry->second);
            }
        }
        while (join_pairs()) continue;
        // Each choice changes what the others save, and a few rounds settle them.
        for (int round = 0; round < 6; ++round) choose_files();
    }

    std::string print(std::size_t source, PackFiles& files) {
        std::string text;
        for (const Id id : sequences_[source]) print_use(id, text, files);
        return text;
    }

private:
    using Id = std::uint32_t;

    /// A passage, or two earlier rules.
    struct Rule {
        std::string_view passage;
        Id left = 0;
        Id right = 0;
        bool is_file = true;
        int number = 0;  ///< Of its file, once that is written.
    };

    static Hash key_at(const std::vector<Id>& sequence, std::size_t at) {
        return combine(sequence[at], sequence[at + 1]);
    }

    /// Joins every pair that is more frequent than the two that overlap it. A file's first passage
    /// is left alone, which keeps `#version` in sight.
    bool join_pairs() {
        tsl::robin_map<Hash, std::size_t> counts;
        for (const std::vector<Id>& sequence : sequences_) {
            for (std::size_t at = 1; at + 1 < sequence.size(); ++at) ++counts[key_at(sequence, at)];
        }
        tsl::robin_map<Hash, Id> joined;
        for (std::vector<Id>& sequence : sequences_) {
            const auto rank = [&](std::size_t at) {
                const Hash key = at > 0 && at + 1 < sequence.size() ? key_at(sequence, at) : 0;
                return std::pair(key == 0 ? 0 : counts[key], key);
            };
            std::vector<Id> shorter;
            for (std::size_t at = 0; at < sequence.size(); ++at) {
                shorter.push_back(sequence[at]);
                const auto own = rank(at);
                if (own.first < 2 || own < rank(at - 1) || own < rank(at + 1)) continue;
                const auto [entry, is_new] = joined.try_emplace(own.second, rules_.size());
                if (is_new) rules_.push_back({{}, sequence[at], sequence[at + 1]});
                shorter.back() = entry->second;
                ++at;
            }
            sequence = std::move(shorter);
        }
        return !joined.empty();
    }

    /// How often each rule is printed or included.
    std::vector<std::size_t> count_uses() const {
        std::vector<std::size_t> uses(rules_.size());
        for (const std::vector<Id>& sequence : sequences_) {
            for (const Id id : sequence) ++uses[id];
        }
        for (std::size_t id = rules_.size(); id-- > 0;) {
            const Rule& rule = rules_[id];
            if (!rule.passage.empty()) continue;
            for (const Id part : {rule.left, rule.right}) uses[part] += rule.is_file ? 1 : uses[id];
        }
        return uses;
    }

    void choose_files() {
        const std::vector<std::size_t> uses = count_uses();
        std::vector<std::size_t> sizes(rules_.size());
        std::vector<int> depths(rules_.size());
        for (std::size_t id = 0; id < rules_.size(); ++id) {
            Rule& rule = rules_[id];
            const bool is_pair = rule.passage.empty();
            const std::size_t size =
                is_pair ? sizes[rule.left] + sizes[rule.right] : rule.passage.size();
            const int depth = is_pair ? std::max(depths[rule.left], depths[rule.right]) : 0;
            rule.is_file =
                depth < most_depth && uses[id] * size > size + file_cost + uses[id] * include_cost;
            sizes[id] = rule.is_file ? include_cost : size;
            depths[id] = depth + (rule.is_file ? 1 : 0);
        }
    }

    void print_body(const Rule& rule, std::string& text, PackFiles& files) {
        text += rule.passage;
        if (!rule.passage.empty()) return;
        print_use(rule.left, text, files);
        print_use(rule.right, text, files);
    }

    void print_use(Id id, std::string& text, PackFiles& files) {
        Rule& rule = rules_[id];
        if (!rule.is_file) return print_body(rule, text, files);
        if (rule.number == 0) {
            rule.number = ++files_written_;
            std::string body;
            print_body(rule, body, files);
            files.add_text(fmt::format("shaders/shared/{}.glsl", rule.number), std::move(body));
        }
        text += fmt::format("#include \"/shared/{}.glsl\"\n", rule.number);
    }

    std::vector<Rule> rules_;
    std::vector<std::vector<Id>> sequences_;
    int files_written_ = 0;
};

}  // namespace

void add_sources(std::span<const BakedSource> sources, PackFiles& files) {
    Grammar grammar(sources);
    for (std::size_t index = 0; index < sources.size(); ++index)
        files.add_text(sources[index].path, grammar.print(index, files));
}

}  // namespace shaderpack
