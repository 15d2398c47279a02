#include "renderer/save/save.h"

#include "compiler/game/game_folders.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/save/chunk_format.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

fs::path find_save(const std::string& name, const fs::path& base) {
    if (name.empty()) throw Failure("a world needs a path or a name");
    if (fs::exists(base / name)) return base / name;
    std::vector<std::string> others;
    for (const fs::path& game : game_folders()) {
        if (fs::exists(game / "saves" / name)) return game / "saves" / name;
        for (std::string& other : SaveFiles(game).list("saves/")) {
            if (other.ends_with('/')) add_once(others, other.erase(other.size() - 1));
        }
    }
    const std::string question = Suggestion(name).among(others).question();
    throw Failure("no world is at `{}`, and the game has no save of that name{}",
                  (base / name).string(),
                  !question.empty() ? "; " + question
                  : others.empty()  ? ""
                                    : "; it has " + list_in_words(others));
}

bool has_regions(const SaveFiles& files, const std::string& folder) {
    return std::ranges::any_of(files.list(folder), [](const std::string& name) {
        return parse_region_name(name).has_value();
    });
}

/// The folders nearest to the top that look like a save, or like a part of one.
std::vector<std::string> find_roots(const SaveFiles& files) {
    std::vector<std::string> folders = {""};
    for (int depth = 0; depth < 4 && folders.size() < 1000; ++depth) {
        std::vector<std::string> roots, below;
        for (const std::string& folder : folders) {
            const std::vector<std::string> names = files.list(folder);
            const auto is_telling = [](const std::string& name) {
                return name == "level.dat" || name == "region/" || name == "DIM-1/" ||
                       name == "DIM1/" || name == "dimensions/" || parse_region_name(name);
            };
            if (std::ranges::any_of(names, is_telling)) roots.push_back(folder);
            for (const std::string& name : names) {
                if (name.ends_with('/') && name != "__MACOSX/") below.push_back(folder + name);
            }
        }
        if (!roots.empty()) return roots;
        folders = std::move(below);
    }
    return {};
}

class DimensionFinder {
public:
    DimensionFinder(Save& save, std::shared_ptr<const SaveFiles> files)
        : save_(save), files_(std::move(files)) {}

    /// The layout of 26.1 comes first, as a converted save may still have the old folders.
    void search(const std::string& root, std::string_view own_id) {
        for (const std::string& space : files_->list(root + "dimensions/")) {
            if (space.ends_with('/'))
                search_below(root + "dimensions/" + space, space.substr(0, space.size() - 1) + ':',
                             0);
        }
        add(own_id, root + "region/");
        add(own_id, root);
        add(nether_id, root + "DIM-1/region/");
        add(end_id, root + "DIM1/region/");
    }

private:
    void add(std::string_view id, const std::string& folder) {
        if (has_regions(*files_, folder))
            save_.dimensions.try_emplace(std::string(id), files_, folder);
    }

    /// An ID's path may have slashes.
    void search_below(const std::string& folder, const std::string& id, int depth) {
        for (const std::string& name : files_->list(folder)) {
            if (!name.ends_with('/') || depth > 4 || ++visited_ > 10'000) continue;
            add(id + name.substr(0, name.size() - 1), folder + name + "region/");
            search_below(folder + name, id + name, depth + 1);
        }
    }

    Save& save_;
    std::shared_ptr<const SaveFiles> files_;
    int visited_ = 0;
};

/// Region files with no save around them are known by their folders' names.
std::string_view dimension_by_path(const fs::path& folder) {
    fs::path owner = (folder / "").parent_path();
    if (owner.filename() == "region") owner = owner.parent_path();
    if (owner.filename() == "DIM-1" || owner.filename() == "the_nether") return nether_id;
    return owner.filename() == "DIM1" || owner.filename() == "the_end" ? end_id : overworld_id;
}

}  // namespace

std::string Save::dimension_id(std::string_view text) const {
    const std::string word = to_lower(text);
    std::string id = word == "nether" || word == "end" ? "minecraft:the_" + word
                     : has_text(word, ":")             ? word
                                                       : "minecraft:" + word;
    if (dimensions.contains(id)) return id;
    std::vector<std::string> ids;
    for (const auto& dimension : dimensions) ids.push_back(dimension.first);
    throw Failure("the world `{}` has no dimension `{}`; it has {}", name, text,
                  list_in_words(ids, 24));
}

std::shared_ptr<const Save> open_save(const std::string& name, const fs::path& base) {
    const auto save = std::make_shared<Save>();
    const fs::path path = save->path = fs::canonical(find_save(name, base));
    const bool is_part =
        path.filename() == "level.dat" || to_lower(path.extension().string()).starts_with(".mc");
    const bool is_zip = !fs::is_directory(path) && (!is_part || path.extension() == ".mcworld");
    const fs::path top = is_zip || fs::is_directory(path) ? path : path.parent_path();
    if (is_zip && !fs::is_regular_file(path))
        throw Failure("{} is neither a folder nor a zip", name);
    const auto files = is_zip ? std::make_shared<const SaveFiles>(list_zip(path))
                              : std::make_shared<const SaveFiles>(top);
    save->name = (is_zip ? top.stem() : top.filename()).string();

    std::vector<std::string> roots = find_roots(*files);
    if (roots.empty())
        throw Failure(
            "{} is not a saved world: it has no level.dat, and no region files named like "
            "r.0.0.mca",
            name);
    // Bukkit's servers keep the Nether and the End beside the world.
    const std::string root = roots.front();
    const std::string stem = root.substr(0, root.size() - 1);
    std::erase_if(roots, [&](const std::string& other) {
        return other == stem + "_nether/" || other == stem + "_the_end/";
    });
    if (roots.size() > 1)
        throw Failure("{} holds several worlds, {}; give one of them", name, list_in_words(roots));
    if (!files->list(root + "db/").empty() && !has_regions(*files, root + "region/"))
        throw Failure("{} is a world of Bedrock Edition; only those of Java Edition can be drawn",
                      name);

    save->level = read_level_data(*files, root);
    if (save->level.data_version.value_or(oldest_data_version) < oldest_data_version)
        throw Failure("{} is a world from before 1.18{}; {}", name,
                      save->level.version_name.empty() ? "" : " (" + save->level.version_name + ")",
                      advice_for_old_worlds);
    DimensionFinder finder(*save, files);
    finder.search(root, dimension_by_path(top / root));
    if (!root.empty()) {
        finder.search(stem + "_nether/", nether_id);
        finder.search(stem + "_the_end/", end_id);
    }
    if (save->dimensions.empty())
        throw Failure("{} has no region files, so no chunks to draw", name);
    return save;
}

}  // namespace shaderpack
