#include "validator/sweep/setup_cache.h"

#include <fmt/core.h>

namespace shaderpack {
namespace {

Hash effect_on_programs(const Configuration& configuration) {
    const ShaderProperties& properties = configuration.properties;
    std::string effect = properties.flag("dhShadow.enabled") == false ? "-" : "+";
    for (const std::string& path : configuration.disabled_programs) effect += path + '\n';
    for (const auto& [program, test] : properties.alpha_tests)
        effect += fmt::format("{} {}\n", program, static_cast<int>(test.function));
    for (const CustomTexture& texture : properties.textures) {
        if (!texture.lowered_name.empty())
            effect += fmt::format("{} {} {}\n", texture.stage, texture.sampler,
                                  static_cast<int>(texture.raw->shape));
    }
    return hash_of(effect, reinterpret_cast<std::uintptr_t>(configuration.glsl_macros.get()));
}

}  // namespace

SetupCache::SetupCache(const Plan& plan) : plan_(plan) {
    const Pack& pack = *plan.pack;
    if (const LexedFile* file = pack.properties_file("shaders.properties")) {
        for (const Step& step : file->steps) {
            if (step.kind == Step::Kind::Verbatim) continue;
            for (const Token& token : file->tokens_of(step))
                read_by_properties_[token.symbol] = true;
        }
    }
    for (const Symbol option : plan.setups.front().configuration.options_read)
        read_by_properties_[option] = true;
}

Hash SetupCache::key_of(const Settings& settings) const {
    Hash key = 0;
    for (const Setting& setting : settings) {
        if (read_by_properties_.get(setting.option))
            key = combine(key, Hash{setting.option.id()} << 32 | setting.value.id());
    }
    return key;
}

const Setup& SetupCache::find(const Settings& settings) {
    {
        const std::lock_guard lock(mutex_);
        if (const auto known = by_settings_.find(key_of(settings)); known != by_settings_.end())
            return *known->second;
    }
    return find(Configuration(*plan_.pack, settings));
}

const Setup& SetupCache::find(const Configuration& configuration) {
    const Hash effect = effect_on_programs(configuration);
    const std::lock_guard lock(mutex_);
    const Setup*& setup = by_effect_[effect];
    if (setup == nullptr) setup = &setups_.emplace_back("", configuration, plan_.dimensions);
    return *(by_settings_[key_of(configuration.settings)] = setup);
}

}  // namespace shaderpack
