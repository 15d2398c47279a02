#include "compiler/backend/verifier.h"

#include <algorithm>
#include <utility>

#include "compiler/backend/error_reach.h"
#include "compiler/backend/excerpt.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Calls `visit` for each two entries that the linker compares.
template <typename Visit>
void for_each_match(std::span<const InterfaceEntry> earlier, std::span<const InterfaceEntry> later,
                    bool adjacent, Visit visit) {
    const auto is_varying = [](const InterfaceEntry& entry) {
        return entry.storage == "in"_k || entry.storage == "out"_k;
    };
    auto start = later.begin();
    for (const InterfaceEntry& a : earlier) {
        while (start != later.end() && start->name < a.name) ++start;
        for (auto b = start; b != later.end() && b->name == a.name; ++b) {
            const bool connected = adjacent && a.storage == "out"_k && b->storage == "in"_k;
            if (connected || (!is_varying(a) && !is_varying(*b))) visit(a, *b);
        }
    }
}

}  // namespace

/// The part of a stage that has no proof yet.
struct Verifier::Unproven {
    struct Piece {
        std::uint32_t item;
        Hash failure_key;
        ItemKeys keys;
        std::vector<FilteredFunction::Statement> statements;
    };

    Excerpt excerpt;
    std::vector<Piece> pieces;
    std::vector<CompilerError> known_errors;
    bool may_recurse = false;
};

std::vector<CompilerError> Verifier::verify(std::span<const StageTree> stages) {
    std::vector<Hash> hashes;
    for (const StageTree& tree : stages) hashes.push_back(tree.hash());
    const Hash program = hash_of(std::span(hashes));
    if (const auto known = programs_.find(program); known != programs_.end()) return known->second;

    std::vector<CompilerError> errors;
    std::vector<const StageVerdict*> verdicts;
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const StageVerdict& verdict = *verdicts.emplace_back(&verify_stage(stages[i], hashes[i]));
        errors.insert(errors.end(), verdict.errors.begin(), verdict.errors.end());
    }
    if (errors.empty() && !links(stages, verdicts)) {
        work_.whole_stages += stages.size();
        errors = compile_program(stages);
    }
    return programs_[program] = errors;
}

const Verifier::StageVerdict& Verifier::verify_stage(const StageTree& tree, Hash hash) {
    if (const auto known = stages_.find(hash); known != stages_.end()) return *known->second;
    proofs_.exchange();
    Unproven unproven{Excerpt(tree)};
    StageSummary summary = find_unproven(tree, unproven);
    StageVerdict verdict{{}, std::move(summary.interface)};
    if (summary.indivisible) {
        if (!proofs_.contains(summary.key)) {
            ++work_.whole_stages;
            verdict.errors = compile_stage(tree).errors;
            if (verdict.errors.empty()) proofs_.exchange({&summary.key, 1});
        }
    } else {
        verdict.errors = find_errors(tree, unproven);
    }
    return *(stages_[hash] = std::make_shared<StageVerdict>(std::move(verdict)));
}

StageSummary Verifier::find_unproven(const StageTree& tree, Unproven& unproven) {
    return compute_keys(
        tree, [&](std::uint32_t index, const ItemKeys& keys, const Globals& globals) {
            if (proofs_.contains(keys.whole)) return;
            const Declaration& declaration = *tree.items[index].syntax;
            Unproven::Piece piece{index, combine(keys.whole, declaration.hash), keys};
            const bool check_clashes = !proofs_.contains(keys.signature);
            if (const auto failed = failed_pieces_.find(piece.failure_key);
                failed != failed_pieces_.end()) {
                for (const CompilerError& error : failed->second)
                    unproven.known_errors.emplace_back(error).site.item = index;
                return;
            }
            if (declaration.kind == NodeKind::Function) {
                FilteredFunction filtered = filter_statements(declaration, keys, globals, proofs_);
                piece.statements = std::move(filtered.unproven);
                unproven.may_recurse |= contains(declaration.uses, declaration.function);
                if (!filtered.tokens.empty())
                    unproven.excerpt.add(index, check_clashes, std::move(filtered));
            } else {
                unproven.excerpt.add(index, check_clashes);
            }
            unproven.pieces.push_back(std::move(piece));
        });
}

GlslangSource Verifier::counted(std::string excerpt, const StageTree& tree) {
    ++work_.excerpts;
    work_.excerpt_bytes += excerpt.size();
    // Most excerpts of such a stage have the tolerated error, and would otherwise be compiled
    // twice.
    const bool carry_on = tree.tolerated.has(Construct::EarlyBinding) && can_carry_on(tree);
    return {std::move(excerpt), tree.stage, carry_on, tree.tolerated};
}

bool Verifier::passes(const StageTree& tree, const Unproven& unproven) {
    GlslangProgram shader(counted(unproven.excerpt.print(), tree));
    if (!shader.errors().empty()) return false;
    if (!unproven.may_recurse) return true;
    // The linker's other complaints are about what the excerpt leaves out.
    const std::vector<GlslangError> errors = shader.link();
    return std::none_of(errors.begin(), errors.end(), [](const GlslangError& error) {
        return has_text(error.text, "Recursion");
    });
}

std::vector<CompilerError> Verifier::find_errors(const StageTree& tree, const Unproven& unproven) {
    const bool is_suspect = failing_file_ == tree.file;
    if (unproven.excerpt.empty() || (!is_suspect && passes(tree, unproven))) {
        learn(tree, unproven, {});
        return unproven.known_errors;
    }
    ++work_.excerpts;
    StageErrors found = compile_part(tree, unproven.excerpt.tokens());
    failing_file_ = found.errors.empty() ? nullptr : tree.file;
    if (reach_of(found, tree) != Reach::Statement ||
        (found.errors.empty() && unproven.may_recurse)) {
        ++work_.whole_stages;
        found = compile_stage(tree);
        if (reach_of(found, tree) != Reach::Stage) learn(tree, unproven, found.errors);
        return found.errors;
    }
    learn(tree, unproven, found.errors);
    // A piece that is known to fail can be in the excerpt too, where another needs it.
    std::erase_if(found.errors, [&](const CompilerError& error) {
        return std::any_of(
            unproven.known_errors.begin(), unproven.known_errors.end(),
            [&](const CompilerError& known) { return known.site.item == error.site.item; });
    });
    found.errors.insert(found.errors.end(), unproven.known_errors.begin(),
                        unproven.known_errors.end());
    std::stable_sort(found.errors.begin(), found.errors.end(),
                     [](const auto& a, const auto& b) { return a.site.item < b.site.item; });
    return found.errors;
}

/// Remembers which pieces passed, and how the others failed.
void Verifier::learn(const StageTree& tree, const Unproven& unproven,
                     std::span<const CompilerError> errors) {
    std::vector<Hash> keys;
    for (const Unproven::Piece& piece : unproven.pieces) {
        std::vector<CompilerError> own;
        std::copy_if(errors.begin(), errors.end(), std::back_inserter(own),
                     [&](const CompilerError& error) { return error.site.item == piece.item; });
        const Item& item = tree.items[piece.item];
        const bool needs_linker = !errors.empty() && item->kind == NodeKind::Function &&
                                  contains(item->uses, item->function);
        const std::vector<Hash> sound = sound_statements(*item.syntax, piece.statements, own);
        keys.insert(keys.end(), sound.begin(), sound.end());
        if (!own.empty()) {
            failed_pieces_[piece.failure_key] = std::move(own);
        } else if (!needs_linker) {
            keys.insert(keys.end(), {piece.keys.whole, piece.keys.signature});
        }
    }
    proofs_.exchange(keys);
}

bool Verifier::links(std::span<const StageTree> stages,
                     std::span<const StageVerdict* const> verdicts) {
    std::vector<Excerpt> excerpts(stages.begin(), stages.end());
    std::vector<Hash> keys;
    for (std::size_t first = 0; first < stages.size(); ++first) {
        for (std::size_t second = first + 1; second < stages.size(); ++second) {
            const Hash headers = combine(stages[first].header_hash(), stages[second].header_hash());
            // Geometry and tessellation stages take arrays of what the stage before them gives.
            const bool alike =
                stages[first].stage == Stage::Vertex && stages[second].stage == Stage::Fragment;
            for_each_match(verdicts[first]->interface, verdicts[second]->interface,
                           second == first + 1,
                           [&](const InterfaceEntry& a, const InterfaceEntry& b) {
                               if (a.key == b.key && (alike || a.storage == b.storage)) return;
                               const Hash key = combine(combine(headers, a.key), b.key);
                               if (proofs_.contains(key)) return;
                               keys.push_back(key);
                               excerpts[first].add(a.item, false);
                               excerpts[second].add(b.item, false);
                           });
        }
    }
    if (keys.empty()) return true;

    std::vector<GlslangSource> sources;
    for (std::size_t i = 0; i < stages.size(); ++i)
        sources.push_back(counted(excerpts[i].print() + "void main(){}", stages[i]));
    GlslangProgram program(sources);
    if (!program.errors().empty() || !program.link().empty()) return false;
    proofs_.exchange(keys);
    return true;
}

}  // namespace shaderpack
