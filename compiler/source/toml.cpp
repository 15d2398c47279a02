#include "compiler/source/toml.h"

#include "compiler/source/text.h"

namespace shaderpack {

toml::table parse_toml(std::string_view text, std::string_view path) {
    try {
        return toml::parse(text, path);
    } catch (const toml::parse_error& problem) {
        throw Failure("{}:{}: {}", path, problem.source().begin.line, problem.description());
    }
}

std::string position_of(const toml::node& node) {
    const toml::source_region& source = node.source();
    return fmt::format("{}:{}", source.path ? *source.path : "", source.begin.line);
}

void allow_keys(const toml::table& table, std::initializer_list<std::string_view> keys) {
    for (const auto& [key, node] : table) {
        if (contains(keys, key.str())) continue;
        std::string hint = Suggestion(key.str()).among(keys).question();
        if (hint.empty()) {
            const std::vector<std::string> known(keys.begin(), keys.end());
            hint = "the keys here are " + list_in_words(known, known.size());
        }
        throw Failure("{}: unknown key `{}`; {}", position_of(node), key.str(), hint);
    }
}

std::vector<std::string> read_strings(const toml::table& table, std::string_view key) {
    const toml::node* node = table.get(key);
    if (node == nullptr) return {};
    const toml::array* list = node->as_array();
    if (list == nullptr || (!list->empty() && !list->is_homogeneous<std::string>())) {
        throw Failure("{}: `{}` must be a list of texts in quotes", position_of(*node), key);
    }
    std::vector<std::string> strings;
    for (const toml::node& item : *list) strings.push_back(item.as_string()->get());
    return strings;
}

const toml::table& read_table(const toml::table& table, std::string_view key) {
    static const toml::table empty;
    const toml::node* node = table.get(key);
    if (node == nullptr) return empty;
    if (!node->is_table()) throw Failure("{}: `{}` must be a table", position_of(*node), key);
    return *node->as_table();
}

}  // namespace shaderpack
