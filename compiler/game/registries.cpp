#include "compiler/game/registries.h"

#include <array>
#include <limits>

#include <tsl/robin_map.h>

#include "compiler/source/embedded.h"
#include "compiler/source/text.h"

namespace shaderpack {

std::span<const EmbeddedFile> game_data_files();

namespace {

/// Before it, one name stood for many of today's.
constexpr Version first_with_states = 11300;

/// The rest of each line of a table, by its first word.
using Table = tsl::robin_map<std::string_view, std::string_view>;

std::vector<std::string_view> lines_of(std::string_view table) {
    const auto files = game_data_files();
    return split(std::ranges::find(files, table, &EmbeddedFile::name)->text, '\n');
}

Table read_names(std::string_view name) {
    const std::vector<std::string_view> lines = lines_of(name);
    Table table(lines.size() * 2);
    for (const std::string_view line : lines) {
        const std::size_t end = std::min(line.find(' '), line.size());
        table.emplace(line.substr(0, end), line.substr(end));
    }
    return table;
}

const Table& table_of(Registry kind) {
    static const std::array tables = {read_names("blocks"), read_names("items"),
                                      read_names("entities")};
    return tables[static_cast<std::size_t>(kind)];
}

const std::vector<BlockStates>& shapes() {
    static const std::vector<BlockStates> table = [] {
        std::vector<BlockStates> result;
        for (const std::string_view line : lines_of("shapes")) {
            BlockStates& states = result.emplace_back();
            for (const std::string_view word : split_words(line)) {
                if (word != "-")
                    states.emplace_back(word.substr(0, word.find('=')),
                                        word.substr(word.find('=') + 1));
            }
        }
        return result;
    }();
    return table;
}

struct Era {
    Version since;
    const BlockStates* states;  ///< Null once the block is gone.
};

std::vector<Era> history_of(std::string_view block) {
    std::vector<Era> history;
    const Table& blocks = table_of(Registry::Block);
    const auto row = blocks.find(block);
    if (row == blocks.end()) return history;
    for (const std::string_view word : split_words(row->second)) {
        const auto shape = parse_integer(word.substr(word.find('=') + 1));
        history.push_back({static_cast<Version>(*parse_integer(word.substr(0, word.find('=')))),
                           shape ? &shapes()[*shape] : nullptr});
    }
    return history;
}

}  // namespace

bool is_game_name(Registry kind, std::string_view name) {
    return table_of(kind).contains(name) ||
           (kind == Registry::Item && table_of(Registry::Block).contains(name));
}

std::vector<std::string_view> game_names(Registry kind) {
    std::vector<std::string_view> names;
    for (const auto& row : table_of(kind)) names.push_back(row.first);
    std::ranges::sort(names);
    return names;
}

std::string closest_game_name(Registry kind, std::string_view name) {
    Suggestion suggestion(name);
    for (const auto& row : table_of(kind)) suggestion.consider(row.first);
    if (kind == Registry::Item) {
        for (const auto& row : table_of(Registry::Block)) suggestion.consider(row.first);
    }
    return suggestion.best();
}

std::vector<Rename> renames_for(Registry kind, Version minecraft) {
    constexpr std::string_view kinds[] = {"block", "item", "entity"};

    std::vector<Rename> renames;
    for (const std::string_view line : lines_of("renames")) {
        const std::vector<std::string_view> words = split_words(line);
        const auto version = static_cast<Version>(*parse_integer(words[0]));
        if (!has_text(words[1], kinds[static_cast<std::size_t>(kind)])) continue;
        for (const std::string_view pair : std::span(words).subspan(2)) {
            const std::vector<std::string_view> names = split(pair, '=');
            if (version > minecraft) {
                if (minecraft >= first_with_states)
                    renames.push_back({names[1], names[0], version});
                continue;
            }
            for (Rename& earlier : renames) {
                if (earlier.present == names[0]) earlier.present = names[1];
            }
            renames.push_back({names[0], names[1], version});
        }
    }
    return renames;
}

std::vector<std::string_view> names_of_block(std::string_view name) {
    static const std::vector<Rename> renames =
        renames_for(Registry::Block, std::numeric_limits<Version>::max());
    std::vector<std::string_view> names = {name};
    for (const Rename& rename : renames) {
        if (rename.version <= first_with_states) continue;
        if (rename.absent == names.front()) names.front() = rename.present;
        if (rename.present == names.front()) names.push_back(rename.absent);
    }
    return names;
}

const BlockStates* block_states(std::string_view block, Version minecraft) {
    const BlockStates* states = nullptr;
    for (const Era& era : history_of(block)) {
        if (era.since <= minecraft) states = era.states;
    }
    return states;
}

std::vector<std::string_view> game_blocks() {
    std::vector<std::string_view> names = lines_of("traits");
    for (std::string_view& line : names) line = line.substr(0, line.find(' '));
    return names;
}

std::vector<std::string_view> block_traits(std::string_view block) {
    static const Table table = read_names("traits");
    const auto row = table.find(block);
    return split_words(row == table.end() ? "" : row->second);
}

bool ever_has_state(std::string_view block, std::string_view property, std::string_view value) {
    for (const Era& era : history_of(block)) {
        if (era.states == nullptr) continue;
        for (const auto& [name, values] : *era.states) {
            if (name == property && contains(split(values, ','), value)) return true;
        }
    }
    return false;
}

}  // namespace shaderpack
