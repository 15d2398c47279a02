#include "renderer/assets/model_reader.h"

#include <unordered_map>
#include <variant>

#include "compiler/game/registries.h"
#include "compiler/source/text.h"
#include "renderer/assets/asset_limits.h"
#include "renderer/assets/model_elements.h"

namespace shaderpack {

/// Remembers failures too, so that the many states of a broken block cost no more than one.
template <typename Value>
class RememberedResults {
public:
    template <typename Make>
    const Value& get(const std::string& key, Make make) {
        auto found = results_.find(key);
        if (found == results_.end()) {
            try {
                found = results_.emplace(key, make()).first;
            } catch (const Failure& failure) {
                found = results_.emplace(key, failure).first;
            }
        }
        if (const auto* failure = std::get_if<Failure>(&found->second)) throw Failure(*failure);
        return std::get<Value>(found->second);
    }

private:
    std::unordered_map<std::string, std::variant<Value, Failure>> results_;
};

namespace {

/// A property that the state lacks rules nothing out: a mod's block may be saved with none.
bool variant_matches(std::string_view key, const BlockState& state) {
    while (!key.empty()) {
        const std::string_view item = key.substr(0, key.find(','));
        key.remove_prefix(std::min(item.size() + 1, key.size()));
        const std::size_t equals = item.find('=');
        const std::string_view value = state.property(item.substr(0, equals));
        if (!value.empty() && value != item.substr(equals + 1)) return false;
    }
    return true;
}

bool condition_holds(const AssetJson& condition, const BlockState& state) {
    const auto holds = [&](const AssetJson& part) { return condition_holds(part, state); };
    for (auto entry = condition.begin(); entry != condition.end(); ++entry) {
        if (entry.key() == "OR") {
            if (std::none_of(entry->begin(), entry->end(), holds)) return false;
        } else if (entry.key() == "AND") {
            if (!std::all_of(entry->begin(), entry->end(), holds)) return false;
        } else {
            const std::string text = entry->is_string() ? entry->get<std::string>() : entry->dump();
            const auto allows = [&](std::string_view value) {
                return value == state.property(entry.key());
            };
            const bool negates_all = text.starts_with('!');
            if (std::ranges::any_of(split(std::string_view(text).substr(negates_all ? 1 : 0), '|'),
                                    allows) == negates_all)
                return false;
        }
    }
    return true;
}

}  // namespace

class ModelReader::Files {
public:
    explicit Files(const Assets& assets) : assets_(assets) {}

    BlockModel model(const std::string& path, const BlockState& state) {
        const AssetJson& definition = json(path);
        BlockModel result;
        faces_ = 0;
        const AssetJson& variants = member(definition, "variants");
        for (auto variant = variants.begin(); variant != variants.end(); ++variant) {
            if (variant_matches(variant.key(), state)) return {{part(*variant)}};
        }
        if (!definition.contains("multipart"))
            throw Failure("{} has no variant for [{}]", path, properties_text(state.properties));
        result.is_multipart = true;
        for (const AssetJson& entry : definition.at("multipart")) {
            if (condition_holds(member(entry, "when"), state))
                result.parts.push_back(part(entry.at("apply")));
        }
        return result;
    }

private:
    const AssetJson& json(const std::string& path) {
        return files_.get(path, [&] {
            const auto text = assets_.read(path);
            if (!text) throw Failure("{} is missing", path);
            if (text->size() <= asset_limits::json_bytes) bytes_kept_ += text->size();
            if (bytes_kept_ > asset_limits::json_bytes_of_all_models)
                throw Failure("the models in view are over the limit of 32 MiB");
            return with_asset_json(*text, path, [](AssetJson whole) { return whole; });
        });
    }

    std::vector<ModelQuad> quads_of(const AssetJson& variant) {
        const std::string path =
            resource_path(variant.at("model").get<std::string>(), "models", ".json");
        std::vector<const AssetJson*> lineage = {&json(path)};
        try {
            while (lineage.back()->contains("parent")) {
                const std::string parent =
                    short_name(lineage.back()->at("parent").get<std::string>());
                if (parent.empty() || parent.starts_with("builtin/")) break;
                if (std::ssize(lineage) > asset_limits::nesting)
                    throw Failure("its parents go round, or past the limit of {}",
                                  asset_limits::nesting);
                lineage.push_back(&json(resource_path(parent, "models", ".json")));
            }
            std::vector<ModelQuad> quads = model_quads(lineage, variant);
            for (const AssetJson* model : lineage) {
                if (quads.empty() && model->contains("loader"))
                    throw Failure("only its mod's code can draw it");
            }
            if ((faces_kept_ += quads.size()) > asset_limits::faces_of_all_states)
                throw Failure("the models in view are over the limit of a million faces");
            return quads;
        } catch (const AssetJson::exception& error) {
            throw json_failure(path, error);
        } catch (const Failure& failure) {
            throw Failure("{}: {}", path, failure.what());
        }
    }

    ModelChoice choice(const AssetJson& variant) {
        ModelChoice result{variants_.get(variant.dump(), [&] { return quads_of(variant); }),
                           static_cast<int>(std::clamp(variant.value("weight", 1.0), 1.0, 1e5))};
        faces_ += result.quads.size() + 1;
        if (faces_ > asset_limits::faces_of_state)
            throw Failure("one state is over the limit of {} faces", asset_limits::faces_of_state);

        return result;
    }

    std::vector<ModelChoice> part(const AssetJson& entry) {
        if (!entry.is_array()) return {choice(entry)};
        std::vector<ModelChoice> choices;
        for (const AssetJson& variant : entry) choices.push_back(choice(variant));
        if (choices.empty()) throw Failure("a list of models is empty");
        return choices;
    }

    const Assets& assets_;
    RememberedResults<AssetJson> files_;
    RememberedResults<std::vector<ModelQuad>> variants_;
    std::size_t bytes_kept_ = 0, faces_kept_ = 0;
    std::size_t faces_ = 0;  ///< Of the state being read.
};

ModelReader::ModelReader(const Assets& assets)
    : assets_(assets), files_(std::make_unique<Files>(assets)) {}

ModelReader::~ModelReader() = default;

std::optional<BlockModel> ModelReader::read(const BlockState& state) {
    for (const std::string_view name : names_of_block(state.type.name)) {
        const std::string path = resource_path(name, "blockstates", ".json");
        if (!assets_.has(path)) continue;
        try {
            return files_->model(path, state);
        } catch (const AssetJson::exception& error) {
            throw json_failure(path, error);
        }
    }
    return std::nullopt;
}

}  // namespace shaderpack
