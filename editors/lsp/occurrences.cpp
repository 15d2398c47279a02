#include "editors/lsp/occurrences.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack::lsp {
namespace {

template <typename T>
bool intersect(const std::set<T>& a, const std::set<T>& b) {
    return std::any_of(a.begin(), a.end(), [&](const T& each) { return b.contains(each); });
}

void absorb(Meaning& meaning, const Meaning& more) {
    meaning.definitions.insert(more.definitions.begin(), more.definitions.end());
    meaning.varying_of.insert(more.varying_of.begin(), more.varying_of.end());
    meaning.is_local |= more.is_local;
    meaning.is_uniform |= more.is_uniform;
}

/// The stages settle what they can. What they leave open means whatever the files that are
/// included along with it declare, in any branch.
class Resolver {
public:
    Resolver(Analysis& analysis, Symbol name) : stages_(analysis.stages), name_(name) {
        for (const GraphFile& file : analysis.pack.graph.files()) {
            if (!file.lexed) continue;
            for (const Token& token : file.lexed->tokens) {
                if (token.symbol == name) spelt_[&file].push_back(token.location);
            }
        }
    }

    std::map<Location, Meaning> resolve() {
        std::set<const GraphFile*> reaching;
        for (const auto& [file, places] : spelt_)
            reaching.insert(stages_.includers(*file).begin(), stages_.includers(*file).end());
        for (const StageUse& stage : stages_.stages()) {
            if (reaching.contains(stage.file))
                read_tree(stages_.tree_of(stage), stage.program, active_);
        }
        for (const auto& [file, places] : spelt_) {
            globals_[file] = read_tree(stages_.as_written(*file), nullptr, written_);
            read_macros(*file);
        }
        std::map<Location, Meaning> result;
        for (const auto& [file, places] : spelt_) {
            const Meaning macros = in_reach(*file, macros_);
            const Meaning globals = in_reach(*file, globals_);
            for (const Location place : places) {
                Meaning& meaning = result[place] = active_[place];
                if (!meaning.is_local && meaning.definitions.empty())
                    meaning = written_[place].is_local && macros.definitions.empty()
                                  ? written_[place]
                                  : globals;
                if (!meaning.is_local) absorb(meaning, macros);
            }
        }
        return result;
    }

private:
    using ByFile = std::map<const GraphFile*, Meaning>;

    template <typename Visit>
    void for_each_name(const StageTree& tree, Visit visit) const {
        for (const Item& item : tree.items) {
            if (!item->mentions_name(name_)) continue;
            for (const Name& name : item->names) {
                if (item->tokens[name.token] == name_)
                    visit(item, name, token_of(tree, item, name).location);
            }
        }
    }

    /// Returns what the name means as a global there.
    Meaning read_tree(const StageTree& tree, const Program* program,
                      std::map<Location, Meaning>& meanings) const {
        Meaning global;
        Meaning member{.is_local = true};
        for_each_name(tree, [&](const Item& item, const Name& name, Location place) {
            if (!place) return;
            if (name.role == Name::Role::DeclaresMember) member.definitions.insert(place);
            if (!declares_global(*item.syntax, name)) return;
            global.definitions.insert(place);
            global.is_uniform |= item->storage == "uniform"_k;
            if (program != nullptr &&
                contains(std::array{"in"_k, "out"_k, "varying"_k}, item->storage))
                global.varying_of.insert(program);
        });
        for_each_name(tree, [&](const Item& item, const Name& name, Location place) {
            if (name.local != no_index) {
                place_local(meanings[place],
                            token_of(tree, item, item->names[name.local]).location);
            } else if (name.is_use() || declares_global(*item.syntax, name)) {
                absorb(meanings[place], global);
            } else if (name.is_declaration()) {
                place_local(meanings[place], place);
            } else if (name.role == Name::Role::Selects) {
                absorb(meanings[place], member);
            }
        });
        return global;
    }

    static void place_local(Meaning& meaning, Location definition) {
        meaning.is_local = true;
        if (definition) meaning.definitions.insert(definition);
    }

    void read_macros(const GraphFile& file) {
        for (const Step& step : file.lexed->steps) {
            if (step.kind != Step::Kind::Define) continue;
            const auto tokens = file.lexed->tokens_of(step);
            if (step.macro->name == name_) macros_[&file].definitions.insert(tokens[0].location);
            if (!contains(step.macro->parameters, name_)) continue;
            Location parameter;
            for (const Token& token : tokens.subspan(1)) {
                if (token.symbol != name_) continue;
                if (!parameter) parameter = token.location;
                place_local(active_[token.location], parameter);
            }
        }
    }

    Meaning in_reach(const GraphFile& file, const ByFile& declared) {
        Meaning all;
        for (const auto& [other, meaning] : declared) {
            if (!meaning.definitions.empty() && stages_.meet(file, *other)) absorb(all, meaning);
        }
        return all;
    }

    StageIndex& stages_;
    Symbol name_;
    std::map<const GraphFile*, std::vector<Location>> spelt_;
    std::map<Location, Meaning> active_;
    std::map<Location, Meaning> written_;
    ByFile globals_;
    ByFile macros_;
};

}  // namespace

bool Meaning::overlaps(const Meaning& other) const {
    return (is_uniform && other.is_uniform) || intersect(definitions, other.definitions) ||
           intersect(varying_of, other.varying_of);
}

std::map<Location, Meaning> find_occurrences(Analysis& analysis, Symbol name) {
    return Resolver(analysis, name).resolve();
}

}  // namespace shaderpack::lsp
