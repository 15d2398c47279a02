#include "renderer/profile/option_trials.h"

#include "compiler/pack/id_maps.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "compiler/syntax/live_code.h"

namespace shaderpack {
namespace {

Hash hash_of_live_code(std::span<const StageTree> stages) {
    Hash hash = 0;
    for (const StageTree& tree : stages) {
        const LiveCode live(tree);
        hash = combine(hash, tree.header_hash());
        for (std::size_t item = 0; item < tree.items.size(); ++item) {
            if (live.has(item)) hash = combine(hash, tree.items[item]->hash);
        }
    }
    return hash;
}

Hash hash_of_directives(const StageDirectives& directives, Hash hash) {
    for (const ConstDirective& each : directives.constants) {
        hash = hash_of(std::span(each.numbers), hash_of(each.name, hash));
        hash = combine(hash, each.format != nullptr ? each.format->gl : 0);
    }
    return directives.targets ? hash_of(std::span(directives.targets->buffers), hash) : hash;
}

Hash hash_of_tokens(const Preprocessed& text, Hash hash) {
    for (const Token& token : text.tokens) hash = combine(hash, token.symbol.id());
    return hash;
}

std::pair<std::string, std::uint32_t> use_of(const Program& program, const Patch& patch) {
    return {program.stages.back().file->source->path(),
            static_cast<std::uint32_t>(patch.family) << 24U |
                static_cast<std::uint32_t>(patch.alpha_test) << 16U | patch.traits};
}

}  // namespace

TrialLoader::TrialLoader(Meter& meter, std::shared_ptr<OpenPack> pack)
    : meter_(meter),
      pack_(std::move(pack)),
      folder_(meter.session.programs().folder()),

      frontends_(thread_count(0)) {
    PackPrograms& programs = meter.session.programs();
    const auto add = [&](const LinkedProgram& linked, bool is_drawn) {
        usual_.try_emplace(use_of(*linked.pass.program, linked.patch),
                           Usual{hash_of_live_code(programs.lowered(linked)), linked.gl, is_drawn});
    };
    for (const LinkedProgram& linked : programs.in_use()) {
        if (!linked.is_stand_in) add(linked, true);
    }
    for (const PlannedPass& pass : programs.plan().passes) add(programs.for_pass(pass), false);
    for (const IdMap::Kind kind : {IdMap::Kind::Block, IdMap::Kind::Item, IdMap::Kind::Entity}) {
        Diagnostics reported_by_load;
        const IdMap map(kind, pack_->pack, programs.configuration().settings, reported_by_load);
        for (const Symbol option : map.preprocessed.options) add_once(id_map_options_, option);
    }
    usual_arrangement_ = change_of(programs.configuration().settings, frontends_[0]).arrangement;
}

TrialLoader::~TrialLoader() {
    meter_.session.programs().compiler().substitutes.clear();
}

TrialLoader::Change TrialLoader::change_of(const Settings& settings, Frontend& frontend) const {
    const Configuration configuration(pack_->pack, settings);
    Change change{hash_of_tokens(configuration.preprocessed, 0)};
    for (const Symbol option : id_map_options_)
        change.arrangement = hash_of(value_of(*pack_->pack.options.find(option.text()), settings),
                                     change.arrangement);
    for (const Program& program : list_programs(configuration, folder_).programs) {
        if (program.is_incomplete()) continue;
        const ParsedProgram parsed = frontend.parse(configuration, program);
        change.arrangement = hash_of_directives(parsed.back()->directives,
                                                hash_of(program.name, change.arrangement));
        for (const Patch& patch : program.patches) {
            const auto usual = usual_.find(use_of(program, patch));
            // A load links the first way of each program, and the others when they are drawn.
            if (usual == usual_.end() && &patch != program.patches.data()) continue;
            Diagnostics thrown_by_load;
            std::vector<StageTree> lowered =
                frontend.lower(parsed, configuration, program, patch, thrown_by_load);
            if (usual != usual_.end() && !lowered.empty() &&
                (!usual->second.is_drawn ||
                 usual->second.live_code == hash_of_live_code(lowered))) {
                change.substitutes[text_hash(lowered)] = usual->second.gl;
            } else {
                change.has_new_code |= usual != usual_.end();
                change.new_programs.push_back(std::move(lowered));
            }
        }
    }
    frontend.forget_stages();
    return change;
}

std::vector<bool> TrialLoader::find_effects(std::span<const Settings> trials) {
    std::vector<char> effects(trials.size());
    parallel_for(trials.size(), frontends_.size(), [&](std::size_t index, unsigned thread) {
        const Change change = change_of(trials[index], frontends_[thread]);
        effects[index] = change.has_new_code || change.arrangement != usual_arrangement_;
    });
    return {effects.begin(), effects.end()};
}

void TrialLoader::prepare(std::span<const Settings> trials) {
    std::vector<Change> changes(trials.size());
    parallel_for(trials.size(), frontends_.size(), [&](std::size_t index, unsigned thread) {
        changes[index] = change_of(trials[index], frontends_[thread]);
    });
    DriverCompiler& compiler = meter_.session.programs().compiler();
    compiler.substitutes.clear();
    // Room for these, beside those that every load asks for.
    constexpr std::size_t kept_programs = 64;
    compiler.forget_unused(kept_programs);
    std::vector<std::vector<StageTree>> programs;
    for (Change& change : changes) {
        compiler.substitutes.merge(change.substitutes);
        for (std::vector<StageTree>& lowered : change.new_programs) {
            if (!lowered.empty()) programs.push_back(std::move(lowered));
        }
    }
    if (compiler.links_ahead != LinkAhead::Nothing) compiler.link_together(programs);
}

void TrialLoader::load(const Settings& settings) {
    pack_->frontend.forget_stages();
    for (Frontend& helper : pack_->helpers) helper.forget_stages();
    meter_.load(pack_, Configuration(pack_->pack, settings));
}

}  // namespace shaderpack
