#include "compiler/instrument/live_numbers.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "compiler/instrument/constants.h"
#include "compiler/pack/directive_table.h"
#include "compiler/preprocess/condition.h"
#include "compiler/preprocess/scanner.h"
#include "compiler/source/text.h"
#include "compiler/syntax/shape.h"

namespace shaderpack {
namespace {

/// For a decimal `int` or `float` that may have a minus sign.
std::optional<UniformValue> plain_number(std::string_view text) {
    const std::optional<double> number = parse_number(text);
    consume(text, "-");
    if (!number) return std::nullopt;
    const Symbol kind = stand_in(Symbol::intern(text));
    if (kind != "0"_sym && kind != "0.0"_sym) return std::nullopt;
    return UniformValue{kind == "0"_sym ? UniformType::Int : UniformType::Float, {*number}};
}

/// A pack can define an option's name anew, and that macro is no option.
bool is_on_declaring_line(const Option& option, Location location, const SourceMap& sources) {
    return std::ranges::any_of(option.declarations, [&](Location name) {
        const SourceFile& file = sources.file_at(name);
        const std::string_view rest = file.text().substr(name.offset - file.start().offset);
        return location >= name && location < name + std::min(rest.find('\n'), rest.size());
    });
}

}  // namespace

std::vector<Symbol> number_options(const Options& options) {
    std::vector<Symbol> names;
    for (const Option& option : options.all()) {
        const auto is_number = [](std::string_view value) {
            return value.empty() || plain_number(value);
        };
        if (std::ranges::all_of(option.values, is_number)) names.push_back(option.name);
    }
    return names;
}

LiveNumbers::LiveNumbers(const Configuration& configuration, std::span<const Symbol> options)
    : configuration_(configuration) {
    const Pack& pack = *configuration.pack;
    for (const Symbol name : options) {
        const Option* option = pack.options.find(name.text());
        if (option == nullptr) continue;
        if (const auto value = plain_number(value_of(*option, configuration.settings))) {
            const Symbol uniform = Symbol::intern(fmt::format("shaderpack_live_{}", name.text()));
            Number& number = numbers_[name];
            std::tie(number.option, number.uniform, number.value) =
                std::tie(option, uniform, *value);
            number.needs_load = option->is_constant;
        }
    }
    needs_load(configuration.options_read);
    if (numbers_.empty()) return;
    for (const char* id_map : {"block.properties", "item.properties", "entity.properties"}) {
        const LexedFile* file = pack.properties_file(id_map);
        if (file == nullptr) continue;
        for (const Token& token : file->tokens) {
            if (token.symbol.is_word()) needs_load({&token.symbol, 1});
        }
    }
}

void LiveNumbers::needs_load(std::span<const Symbol> options) {
    for (const Symbol name : options) {
        if (const auto found = numbers_.find(name); found != numbers_.end())
            found->second.needs_load = true;
    }
}

LiveNumbers::Number* LiveNumbers::number_at(const Preprocessed& source, std::uint32_t token) {
    const Token& spelt = source.tokens[token];
    if (spelt.expansion == 0 || !spelt.symbol.is_number()) return nullptr;
    const auto found = numbers_.find(source.expansions[spelt.expansion - 1].macro);
    if (found == numbers_.end()) return nullptr;
    Number& number = found->second;
    return is_on_declaring_line(*number.option, spelt.location, configuration_.pack->sources)
               ? &number
               : nullptr;
}

void LiveNumbers::note_loaders_uses(const Preprocessed& source) {
    needs_load(source.joined_macros);
    bool is_directive = false;
    for (std::uint32_t at = 0; at < source.tokens.size(); ++at) {
        const Symbol token = source.tokens[at].symbol;
        if (token == "const"_k && at + 2 < source.tokens.size())
            is_directive = find_directive_name(source.tokens[at + 2].symbol) != nullptr;
        is_directive &= token != ";"_k;
        if (Number* number = is_directive ? number_at(source, at) : nullptr)
            number->needs_load = true;
    }
}

bool LiveNumbers::rewrite(StageTree& tree, SyntaxStore& store) {
    struct Use {
        Site site;
        Number* number;
    };
    const NeededConstants needed(tree);
    std::vector<Use> uses;
    std::vector<Symbol> kept = tree.source->joined_macros;
    for (std::uint32_t index = 0; index < tree.items.size(); ++index) {
        const Item& item = tree.items[index];
        for (std::uint32_t token = 0; token < item->tokens.size(); ++token) {
            if (!item->tokens[token].is_number()) continue;
            Number* number = number_at(*tree.source, item.origin(token));
            if (number == nullptr) continue;
            uses.push_back({{index, token}, number});
            if (needed.has({index, token})) add_once(kept, number->option->name);
        }
    }
    needs_load(kept);
    std::erase_if(uses, [&](const Use& use) { return contains(kept, use.number->option->name); });

    std::vector<Symbol> uniforms;
    std::string declarations;
    for (auto first = uses.begin(), last = first; first != uses.end(); first = last) {
        Item& item = tree.items[first->site.item];
        std::vector<std::pair<TokenRange, Symbol>> replacements;
        for (; last != uses.end() && last->site.item == first->site.item; ++last) {
            const std::uint32_t token = last->site.token;
            const bool has_sign = std::signbit(last->number->value.components[0]);
            replacements.push_back(
                {{token - (has_sign ? 1 : 0), token + 1}, last->number->uniform});
        }
        const Item result = store.rewrite(item, hash_of(std::span(replacements), hash_of("live")),
                                          tree.keywords, [&](const Declaration&, Edits& edits) {
                                              for (const auto& [range, uniform] : replacements)
                                                  edits.replace(range, {&uniform, 1});
                                          });
        // As in `x OFFSET`, where the value's minus sign subtracts.
        if (!result->error) item = result;
        for (const Use& use : std::span(first, last)) {
            Number& number = *use.number;
            if (result->error) number.needs_load = true;
            if (contains(uniforms, number.uniform)) continue;
            uniforms.push_back(number.uniform);
            declarations +=
                fmt::format("uniform {} {};", to_string(number.value.type), number.uniform.text());
        }
    }
    if (uniforms.empty()) return false;
    drop_false_constants(tree, uniforms, store);
    const std::span<const Item> added = store.declarations(declarations);
    tree.items.insert(tree.items.begin(), added.begin(), added.end());
    return true;
}

void LiveNumbers::add(const Program& program, const ParsedProgram& parsed, SyntaxStore& store) {
    if (numbers_.empty()) return;
    ParsedProgram live = parsed;
    for (std::shared_ptr<const ParsedStage>& stage : live) {
        note_loaders_uses(*stage->source);
        if (program.is_voxys()) {
            needs_load(stage->source->options);  // The mod reads its code out of strings.
        } else if (stage->tree) {
            auto copy = std::make_shared<ParsedStage>(*stage);
            if (rewrite(*copy->tree, store)) stage = std::move(copy);
        }
    }
    const std::lock_guard lock(mutex_);
    for (const auto& stage : parsed) sources_.push_back(stage->source);
    if (live != parsed) rewritten_[&program] = std::move(live);
}

const ParsedProgram* LiveNumbers::rewritten(const Program& program) const {
    const std::lock_guard lock(mutex_);
    const auto found = rewritten_.find(&program);
    return found == rewritten_.end() ? nullptr : &found->second;
}

void LiveNumbers::give_up(const Program& program) {
    for (const auto& stage : rewritten_.at(&program)) needs_load(stage->source->options);
    rewritten_.erase(&program);
}

bool LiveNumbers::keeps_outcome(const Condition& condition, const Settings& settings) const {
    if (condition.operands.empty()) return true;  // It only asks whether a name is defined.
    std::vector<Token> tokens;
    for (const auto& [token, option] : condition.operands) {
        const auto found = numbers_.find(option);
        if (found == numbers_.end()) {
            tokens.push_back({token});
        } else if (token.is_number()) {
            const auto value = scan_fragment(value_of(*found->second.option, settings));
            tokens.insert(tokens.end(), value.begin(), value.end());
        }
    }
    std::vector<Oddity> oddities;
    return evaluate_condition(tokens, condition.step->location, "", oddities) == condition.taken;
}

bool LiveNumbers::keeps_outcomes(Symbol option, const Settings& settings) const {
    for (const auto& source : sources_) {
        if (!std::ranges::binary_search(source->options, option)) continue;
        for (const Condition& condition : source->conditions) {
            if (contains(condition.options, option) && !keeps_outcome(condition, settings))
                return false;
        }
    }
    return true;
}

bool LiveNumbers::adjust(const Settings& settings) {
    std::vector<std::pair<Number*, UniformValue>> changes;
    for (const Option& option : configuration_.pack->options.all()) {
        const std::string_view text = value_of(option, settings);
        if (text == value_of(option, configuration_.settings)) continue;
        const auto found = numbers_.find(option.name);
        const std::optional<UniformValue> value = plain_number(text);
        if (found == numbers_.end() || !value) return false;
        Number& number = found->second;

        if (number.needs_load || value->type != number.value.type ||
            !keeps_outcomes(option.name, settings))
            return false;
        changes.emplace_back(&number, *value);
    }
    for (const auto& [number, value] : changes) number->value = value;
    return true;
}

}  // namespace shaderpack
