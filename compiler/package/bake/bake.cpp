#include "compiler/package/bake/bake.h"

#include <algorithm>

#include "compiler/package/bake/baked_properties.h"
#include "compiler/package/bake/baked_text.h"
#include "compiler/package/bake/equivalence.h"
#include "compiler/package/bake/legal_notices.h"
#include "compiler/package/bake/roots.h"
#include "compiler/package/bake/shared_text.h"
#include "compiler/package/bake/unused_code.h"
#include "compiler/package/contents.h"
#include "compiler/preprocess/preprocessor.h"
#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
    return contains(extensions, to_lower(path.substr(path.rfind('.') + 1)));
}

class Baker {
public:
    Baker(const Configuration& configuration, const PackFiles& contents)
        : configuration_(configuration),
          pack_(*configuration.pack),
          contents_(contents),
          properties_(bake_shader_properties(configuration)),
          roots_(pack_, contents, properties_.disabled_programs),
          owners_(pack_) {
        for (const IncludeGraph* graph : roots_.graphs()) {
            for (const GraphFile& file : graph->files()) {
                if (file.lexed) owners_.add(*file.lexed);
                if (file.lexed_in_comment) owners_.add(*file.lexed_in_comment);
            }
        }
    }

    BakedPack run(bool removes_functions, unsigned threads) const {
        BakedPack baked{.remarks = roots_.remarks()};
        baked.files.origin = contents_.origin;
        add_other_files(baked.files);
        if (const std::string notices = gather_legal_notices(roots_.graphs()); !notices.empty()) {
            const bool has_own = baked.files.has(legal_notices_path);
            baked.files.add_text(
                legal_notices_path,
                (has_own ? baked.files.read(legal_notices_path) + "\n\n" : "") + notices);
            baked.remarks.push_back(
                fmt::format("the sources' licence comments are in {}", legal_notices_path));
        }

        const std::vector<BakeRoot>& roots = roots_.all();
        std::vector<BakedSource> sources(roots.size());
        std::vector<Workshop> workshops(thread_count(threads));
        parallel_for(roots.size(), threads, [&](std::size_t index, unsigned thread) {
            sources[index] = bake_source(roots[index], removes_functions, workshops[thread]);
        });
        add_sources(sources, baked.files);
        for (std::size_t index = 0; index < roots.size(); ++index) {
            baked.source_bytes += roots[index].file->lexed->pasted_bytes;
            for (const std::string& passage : sources[index].passages)
                baked.baked_bytes += passage.size();
        }
        return baked;
    }

private:
    struct Workshop {
        Preprocessor preprocessor;
        SyntaxStore store;
    };

    BakedSource bake_source(const BakeRoot& root, bool removes_functions,
                            Workshop& workshop) const {
        const LexedFile& file = *root.file->lexed;
        Knowledge knowledge(owners_, configuration_.settings, *file.source);
        Residue residue = specialize(file, knowledge);
        // A mod may call any function of the files that only it reads.
        if (root.stage && removes_functions) {
            auto source = std::make_shared<const Preprocessed>(workshop.preprocessor.run(
                {file, configuration_.glsl_macros, configuration_.settings}));
            Diagnostics reported_by_check;
            if (const auto tree = parse_stage(std::move(source), *root.stage, *file.source,
                                              workshop.store, pack_.sources, reported_by_check))
                mark_functions(residue, *tree);
        }
        remove_unused(residue);
        return {file.source->path(),
                print_source(residue, owners_, pack_.options, configuration_.settings)};
    }

    void add_other_files(PackFiles& files) const {
        if (!properties_.text.empty()) files.add_text(shader_properties_path, properties_.text);
        for (const auto& [path, entry] : contents_.entries()) {
            if (path.starts_with("shaders/") && (path == shader_properties_path || is_unused(path)))
                continue;
            const bool sees_options = path.starts_with("shaders/") &&
                                      path.ends_with(".properties") &&
                                      path != "shaders/dimension.properties";
            if (sees_options) {
                files.add_text(path,
                               with_options_defined(
                                   SourceFile(path, contents_.read_text(path), Encoding::Latin1),
                                   configuration_));
            } else {
                files.add(path, entry);
            }
        }
    }

    /// Sources are written anew, and the menus are gone. A file of a kind not known here stays.
    bool is_unused(std::string_view path) const {
        // Packs share their IDs with GLSL by including an ID map, which the loader still reads.
        if (pack_.properties_file(path.substr(path.find('/') + 1)) != nullptr) return false;
        const auto graphs = roots_.graphs();
        if (std::any_of(graphs.begin(), graphs.end(),
                        [&](const IncludeGraph* graph) { return graph->find(path) != nullptr; }))
            return true;
        if (path.starts_with("shaders/lang/") || is_shader_source(path)) return true;
        if (path.ends_with(".mcmeta")) path.remove_suffix(7);
        if (!has_extension(path, {"png", "dat", "bin", "raw"})) return false;
        const auto& textures = configuration_.properties.textures;
        return !has_text(properties_.text, path.substr(path.rfind('/') + 1)) &&
               std::none_of(textures.begin(), textures.end(),
                            [&](const CustomTexture& each) { return path.ends_with(each.path); });
    }

    const Configuration& configuration_;
    const Pack& pack_;
    const PackFiles& contents_;
    BakedProperties properties_;
    BakeRoots roots_;
    MacroOwners owners_;
};

}  // namespace

BakedPack bake(const Configuration& configuration, const PackFiles& contents, unsigned threads) {
    const Baker baker(configuration, contents);
    BakedPack baked = baker.run(true, threads);
    const std::string with_functions_removed = find_difference(configuration, baked.files, threads);
    if (with_functions_removed.empty()) return baked;

    baked = baker.run(false, threads);
    const std::string difference = find_difference(configuration, baked.files, threads);
    if (!difference.empty())
        throw Failure("this pack cannot be baked faithfully: {}; build it without --bake",
                      difference);
    baked.remarks.push_back("kept the unused functions, since without them " +
                            with_functions_removed);
    return baked;
}

}  // namespace shaderpack
