#include "validator/sweep/option_space.h"

#include <algorithm>
#include <map>

#include "compiler/preprocess/macro_definition.h"
#include "compiler/source/text.h"
#include "compiler/syntax/shape.h"

namespace shaderpack {
namespace {

void add_value(OptionSpace::Axis& axis, std::string_view text, Location location) {
    const Symbol value = Symbol::intern(text);
    const bool is_known = std::any_of(axis.values.begin(), axis.values.end(),
                                      [&](const Setting& each) { return each.value == value; });
    if (!is_known)
        axis.values.push_back(
            {axis.name, value, std::make_shared<Macro>(make_macro(axis.name, text, location))});
}

void sort_into_kinds(OptionSpace::Axis& axis) {
    std::map<std::vector<Symbol>, std::uint32_t> known;
    for (std::size_t value = 0; value < axis.values.size(); ++value) {
        std::vector<Symbol> shape;
        for (const Token& token : axis.values[value].macro->body)
            shape.push_back(stand_in(token.symbol));
        const auto [kind, is_new] =
            known.try_emplace(shape, static_cast<std::uint32_t>(known.size()));
        if (is_new) axis.kinds.emplace_back(axis.values.size());
        axis.kinds[kind->second].add(value);
        axis.kind_of.push_back(kind->second);
    }
    axis.all = ValueSet::all(axis.values.size());
}

}  // namespace

OptionSpace::OptionSpace(const Pack& pack, const PlayerChoices& choices, const Settings& extra) {
    for (const Option& option : pack.options.all()) {
        if (!find(option.name)) {
            axes_.push_back({.name = option.name});
            positions_[option.name] = static_cast<std::uint32_t>(axes_.size());
        }
        add_value(axes_.back(), option.default_value, option.declarations[0]);
        for (const std::string_view value : choices.values_of(option))
            add_value(axes_.back(), value, option.declarations[0]);
        axes_.back().is_fixed = axes_.back().values.size() == 1 && option.values.size() > 1;
    }
    for (const Setting& setting : extra)
        add_value(axes_[*find(setting.option)], setting.value.text(), setting.macro->location);
    std::uint32_t turn = 0;
    for (Axis& axis : axes_) {
        sort_into_kinds(axis);
        if (axis.values.size() > 1) axis.turn = turn++;
    }
}

std::optional<std::uint32_t> OptionSpace::find(Symbol name) const {
    const std::uint32_t position = positions_.get(name);
    return position != 0 ? std::optional(position - 1) : std::nullopt;
}

std::uint32_t OptionSpace::value_in(const Settings& settings, std::uint32_t option) const {
    const Axis& axis = axes_[option];
    for (const Setting& setting : settings) {
        if (setting.option != axis.name) continue;
        return std::find_if(axis.values.begin(), axis.values.end(),
                            [&](const Setting& each) { return each.value == setting.value; }) -
               axis.values.begin();
    }
    return 0;
}

std::vector<Change> OptionSpace::changes_in(const Settings& settings) const {
    std::vector<Change> changes;
    for (const Setting& setting : settings) {
        const std::uint32_t option = *find(setting.option);
        changes.push_back({option, value_in(settings, option)});
    }
    return changes;
}

Settings OptionSpace::with(Settings settings, std::span<const Change> changes) const {
    for (const Change& change : changes) {
        const Axis& axis = axes_[change.option];
        std::erase_if(settings,
                      [&](const Setting& setting) { return setting.option == axis.name; });
        if (change.value == 0) continue;
        const auto position = std::partition_point(
            settings.begin(), settings.end(),
            [&](const Setting& setting) { return *find(setting.option) < change.option; });
        settings.insert(position, axis.values[change.value]);
    }
    return settings;
}

}  // namespace shaderpack
