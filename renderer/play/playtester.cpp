#include "renderer/play/playtester.h"

#include "compiler/instrument/live_numbers.h"
#include "compiler/source/crash_report.h"
#include "compiler/source/text.h"
#include "renderer/driver_check.h"
#include "renderer/gl/load_error.h"

namespace shaderpack {

std::string describe_play(const Playtest& test, const GameState& state) {
    return fmt::format("playing the state {} in {}{}{}", state.name, test.dimension.name,
                       test.settings.empty() ? "" : " with ", describe_settings(test.settings));
}

Playtester::Playtester(const PlayOptions& options, bool has_live_numbers)
    : options_(options),
      has_live_numbers_(has_live_numbers),
      context_(options.driver.is_software),
      watchdog_({options.shot.request.time_limit.seconds,
                 [this](Diagnostic overdue) {
                     const std::lock_guard lock(mutex_);
                     overdue.message += Message(", while {}", in_hand_);
                     options_.shot.request.time_limit.last_words(overdue);
                 }},
                context_.driver()) {
    session_.draw_with_checks(true);
}

Take Playtester::prepare(const Playtest& test, const Settings& settings, const GameState& state,
                         Look look) {
    Shot shot = options_.shot;
    shot.scene =
        stage_state(state, test.dimension.name, options_.scene ? &*options_.scene : nullptr);
    const Pack& checked = *test.plan->pack;
    Environment environment = environment_for(shot, checked.environment);
    std::shared_ptr<OpenPack>& pack = packs_[{test.plan, environment.texture_format}];
    // It keeps every text that it has parsed.
    constexpr std::size_t most_bytes = 96 << 20;
    if (!pack || pack->frontend.store().bytes() > most_bytes) {
        fit_to_driver(environment, context_.driver());
        pack = std::make_shared<OpenPack>(checked.files, std::move(environment));
    }
    const std::string wanted = test.dimension.folder + ' ' + describe_settings(settings);
    if (pack != pack_ || wanted != loaded_) {
        if (has_live_numbers_) session_.set_live_options(number_options(pack->pack.options));
        // Variations keep the cores busy by their number.
        if (!context_.driver().is_software)
            session_.link_ahead(test.is_varied ? LinkAhead::MainUses : LinkAhead::EveryUse);
        session_.load(pack, Configuration(pack->pack, settings), test.dimension.folder);
        pack_ = pack;
        loaded_ = wanted;
    }
    const bool is_close = look == Look::Close && !state.is(GameState::KeepsItsSize);
    const int needed = session_.programs().frames_needed();
    const bool is_one_enough =
        needed == 1 && !state.is(GameState::Sudden) && shot.scene.approach.empty();
    return {session_,
            state,
            std::move(shot.scene),
            shot.request.assets,
            is_close ? state.real_size() : state.size,
            is_one_enough                               ? 1
            : is_close && needed == frames_with_history ? 4
                                                        : 2,
            {&watchdog_, &sanitizer_}};
}

Playtester::Faults Playtester::sanitize(Take& take, Checks checks,
                                        const std::function<void()>& draw) {
    sanitizer_.look_for(checks);
    draw();
    sanitizer_.look_for(Checks::Nothing);
    Faults faults;
    for (ValueFault& found : sanitizer_.take_faults()) {
        faults.push_back({std::move(found.diagnostic),
                          std::move(found.pass),
                          {found.size, std::move(found.pixels)},
                          take.screen()});
    }
    return faults;
}

bool Playtester::leaves_history(const std::string& pass) const {
    const FramePlan& plan = session_.programs().plan();
    const auto is_kept = [&](TextureId id) {
        return id.is_the_packs() && !describe_buffer(plan, id).is_cleared;
    };
    return std::ranges::any_of(plan.passes, [&](const PlannedPass& each) {
        return each.program->name == pass &&
               (each.program->is_compute() || std::ranges::any_of(each.targets, is_kept));
    });
}

/// What goes wrong only as a pack starts up belongs to the states that are about starting, unless
/// it can stay in a buffer.
Playtester::Faults Playtester::find_wrong_values(Take& take, const GameState& state, Look look,
                                                 Checks checks) {
    Faults faults;
    for (int frame = -1; frame < take.frames(); ++frame) {
        const bool counts =
            frame + 1 == take.frames() || (state.is(GameState::Sudden) && frame >= 0);
        // Explaining a fault is dear, and a start is much the same in every state.
        const bool is_watched = counts || (frame <= 0 && (look == Look::Close || state.earlier ||
                                                          &state == &game_states().front()));
        const auto draw = [&] { frame < 0 ? take.start() : take.draw(); };
        for (PictureFault& fault : sanitize(take, is_watched ? checks : Checks::Nothing, draw)) {
            if (counts || leaves_history(fault.pass)) faults.push_back(std::move(fault));
        }
    }
    // The last frame is the most like what a player sees.
    std::ranges::reverse(faults);
    return faults;
}

/// What a play is to be compared with. It depends on no earlier play, so neither does the result.
Sanitizer::Memory Playtester::background_of(const Playtest& test, const Settings& reference,
                                            const GameState& state, Look look) {
    Sanitizer::Memory background;
    if (reference.size() != test.settings.size()) {
        const auto key =
            std::tuple(test.plan, test.dimension.name + describe_settings(reference), &state, look);
        if (!references_.contains(key)) {
            sanitizer_.memory = {};
            Take before = prepare(test, reference, state, look);
            find_wrong_values(before, state, look, Checks::Values);
            references_[key].tolerant_passes = sanitizer_.memory.tolerant_passes;
        }
        background = references_[key];
    }
    if (state.is(GameState::Remote) && test.duty.precision.parts > 0) {
        const GameState& usual = game_states().front();
        const auto [known, is_new] = usually_large_.try_emplace(
            {test.plan, test.dimension.name + describe_settings(test.settings),
             test.duty.precision});
        if (is_new) {
            sanitizer_.memory = {};
            Take near = prepare(test, test.settings, usual, Look::Quick);
            near.start();
            if (near.frames() > 1) near.draw();
            sanitize(near, Checks::UsualPrecision, [&] { near.draw(); });
            known->second = sanitizer_.memory.usually_large;
        }
        background.usually_large = known->second;
    }
    return background;
}

Playtester::Faults Playtester::find_faults(const Playtest& test, const GameState& state,
                                           Look look) {
    Settings reference = test.settings;
    const bool has_sliders = std::erase_if(reference, [&](const Setting& setting) {
                                 return contains(test.sliders, setting.option);
                             }) > 0;
    sanitizer_.look_for(Checks::Nothing);
    sanitizer_.precision_share = test.duty.precision;
    const auto find_lost_precision = [&](Take& take) {
        return sanitize(take, Checks::Precision, [&] { take.draw(); });
    };
    if (!test.duty.has_rest) {
        sanitizer_.memory = background_of(test, test.settings, state, look);
        Take take = prepare(test, test.settings, state, look);
        take.play();
        return find_lost_precision(take);
    }
    // Otherwise each twin is compiled when its pass comes, on one core.
    if (!context_.driver().is_software && !has_sliders && &state == test.states.front()) {
        Take scout = prepare(test, test.settings, state, Look::Quick);
        sanitize(scout, Checks::Scouting, [&] { scout.play(); });
    }
    sanitizer_.memory = background_of(test, reference, state, look);

    Take take = prepare(test, test.settings, state, look);
    Faults faults = find_wrong_values(take, state, look,
                                      has_sliders ? Checks::ValuesOfASetting : Checks::Values);
    std::erase_if(faults, [&](const PictureFault& fault) {
        return state.is(GameState::Passing) && fault.diagnostic.rule != Rule::NonFiniteValue;
    });
    const auto add = [&](Faults more) { std::ranges::move(more, std::back_inserter(faults)); };
    for (const Diagnostic& diagnostic : session_.diagnostics()) {
        // The rest are the work of rules that need no picture.
        if (diagnostic.rule == Rule::GlError || diagnostic.rule == Rule::NotDrawn)
            faults.push_back({diagnostic});
    }
    if (has_debug_view(test.settings)) return faults;

    Frontend& frontend = pack_->frontend;
    const FloatImage screen = take.screen();
    add(find_stale_pixels(take, frontend, [&] {
        take.play();
        return sanitize(take, Checks::Discards, [&] { take.draw(); });
    }));
    // Then what is wrong with the picture has been said, at a better line.
    const bool is_spoilt = std::ranges::any_of(faults, [&](const PictureFault& fault) {
        return fault.marks.share() > 0.5 ||
               std::isnan(screen.at(screen.width / 2, screen.height / 2).g);
    });
    if (state.is(GameState::Remote)) add(find_lost_precision(take));
    // The end of a slider is often meant to be black, or to switch a filter off.
    if (is_spoilt || (has_sliders && test.is_varied)) return faults;
    if (!state.is(GameState::MayBeDark) && is_black(greys_of(screen))) {
        if (auto black = find_black_frame(take, frontend)) add({*std::move(black)});
    }
    if (state.is(GameState::Calm) && !(test.is_varied && &state != &game_states().front())) {
        if (auto flicker = find_flicker(take, frontend, test.is_varied ? 3 : 9))
            add({*std::move(flicker)});
    }
    return faults;
}

std::vector<Glimpse> Playtester::play(const Playtest& test, const GameState& state, Look look) {
    const std::string in_hand = describe_play(test, state);
    const Activity activity(in_hand);
    {
        const std::lock_guard lock(mutex_);
        in_hand_ = in_hand;
    }
    std::vector<Glimpse> glimpses;
    try {
        for (PictureFault& fault : find_faults(test, state, look)) {
            Glimpse glimpse{std::move(fault.diagnostic), fault.pass};
            if (std::ranges::count(glimpses, glimpse.identity(), &Glimpse::identity) > 0) continue;
            if (look == Look::Close && !fault.screen.pixels.empty()) {
                const bool is_elsewhere =
                    !fault.marks.pixels.empty() && fault.pass.starts_with("shadow");
                glimpse.picture = marked_picture(fault.screen, fault.marks, !is_elsewhere);
            }
            glimpses.push_back(std::move(glimpse));
        }
    } catch (const LoadError& failed) {
        sanitizer_.take_faults();
        return {{failed.diagnostics.front()}};
    }
    return glimpses;
}

}  // namespace shaderpack
