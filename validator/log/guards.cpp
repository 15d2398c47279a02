#include "validator/log/guards.h"

#include <algorithm>
#include <map>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

class GuardSearch {
public:
    explicit GuardSearch(Symbol name) : name_(name) {}

    /// Whether the file, or one that it includes, has the name.
    bool visit(const LexedFile& file) {
        const auto [has_name, is_new] = has_name_.try_emplace(&file);
        if (!is_new) return has_name->second;
        std::vector<std::vector<Symbol>> open;
        for (const Step& step : file.steps) {
            if (step.opens_condition()) open.emplace_back();
            if (!step.is_conditional() && mentions(file, step)) {
                has_name->second = true;
                for (const auto& condition : open) {
                    for (const Symbol word : condition) add_once(words, word);
                }
            } else if (step.is_conditional() && !open.empty()) {
                for (const Token& token : file.tokens_of(step)) {
                    if (token.symbol.is_word() && token.symbol != "defined"_k)
                        open.back().push_back(token.symbol);
                }
                if (step.kind == Step::Kind::Endif) open.pop_back();
            }
        }
        return has_name->second;
    }

    std::vector<Symbol> words;

private:
    bool mentions(const LexedFile& file, const Step& step) {
        if (step.included != nullptr) return visit(*step.included);
        return (step.kind == Step::Kind::Text || step.kind == Step::Kind::Verbatim) &&
               std::ranges::count(file.tokens_of(step), name_, &Token::symbol) > 0;
    }

    Symbol name_;
    std::map<const LexedFile*, bool> has_name_;
};

bool is_packs_macro(Symbol word, const Pack& pack) {
    return std::ranges::any_of(pack.graph.files(), [&](const GraphFile& file) {
        return file.lexed && std::ranges::count(file.lexed->macros, word, &Macro::name) > 0;
    });
}

/// The target and the versions decide these.
bool is_loaders_macro(std::string_view word) {
    return word.starts_with("MC_") || word.starts_with("GL_") || has_text(word, "IRIS");
}

}  // namespace

std::vector<UnloggedSetting> guards_of(Symbol name, const Program& program,
                                       const Configuration& configuration) {
    // A longer list is a slider, whose conditions are about its ends.
    constexpr std::size_t most_values = 8;
    const Pack& pack = *configuration.pack;
    GuardSearch search(name);
    for (const ProgramStage& stage : program.stages) {
        if (stage.file->lexed) search.visit(*stage.file->lexed);
    }
    std::vector<UnloggedSetting> guards;
    for (const Symbol word : search.words) {
        const std::string text(word.text());
        const Option* option = pack.options.find(text);
        if (option == nullptr) {
            if (!is_packs_macro(word, pack) && !is_loaders_macro(text))
                guards.push_back({text, ""});
            continue;
        }
        std::vector<std::string_view> values = option->values;
        if (option->is_boolean) values = {"true", "false"};
        if (values.size() > most_values) values = {values.front(), values.back()};
        for (const std::string_view value : values) {
            if (value != value_of(*option, configuration.settings) && !value.empty())
                guards.push_back({text, std::string(value)});
        }
    }
    return guards;
}

}  // namespace shaderpack
