#include "support/catch.hpp"

#include <surefoot/character.hpp>
#include <surefoot/io/settings_json.hpp>
#include <surefoot/traversal.hpp>

namespace surefoot::test {
namespace fs = std::filesystem;

const CharacterSettings footless{.feet = {.mode = FootMode::none}};

Result<CharacterSettings> parse_character(const std::string& members) {
    Names names;
    return parse_settings(R"({"format": "surefoot-character", "version": 1, )" + members + "}",
                          names, footless);
}

std::string mistakes_in(const std::string& members) {
    return to_string(parse_character(members).problems());
}

TEST_CASE("a file can ask for a scale, which applies to its own values too") {
    const Result<CharacterSettings> giant =
        parse_character(R"("scale": 5, "motor": {"radius": 0.4})");
    REQUIRE(giant);
    CHECK(giant->motor.radius == within(1e-5, 2.0));
    CHECK(giant->motor.height == within(1e-5, 9.0));
    CHECK(mentions(mistakes_in(R"("scale": 0)"), "/scale"));
}

/// Every value of a settings struct, exactly, in the order of its description.
void flatten(const FieldRef& value, std::string& text) {
    using namespace detail;
    for_each_number(value,
                    [&](double number) { text += std::to_string(bits_of_number(number)) + ' '; });
    if (const auto* group = std::get_if<GroupRef>(&value)) {
        for_each_field(*group, [&](const Field& field, const FieldRef& member) {
            flatten(member, text += field.name);
        });
    } else if (const auto* list = std::get_if<ListRef>(&value)) {
        for (std::size_t i = 0; i < list->size(list->list); ++i) {
            flatten(item_of(*list, i), text);
        }
    } else {
        text += SettingsWriter{Names()}.write({}, value).dump();
    }
}

template <class Settings>
std::string flattened(Settings settings) {
    std::string text;
    flatten(refer_to(settings), text);
    return text;
}

/// Gives one field, chosen by seed, a random value within its range.
void mutate(const Field& field, const FieldRef& value, detail::Random& random, Names& names) {
    using namespace detail;
    const auto number = [&] {
        return random.between(static_cast<float>(std::max(field.range.low, -50.0)),
                              static_cast<float>(std::min(field.range.high, 50.0)));
    };
    if (const auto* group = std::get_if<GroupRef>(&value)) {
        std::uint32_t count = 0;
        for_each_field(*group,
                       [&](const Field& /*member*/, const FieldRef& /*value*/) { ++count; });
        std::uint32_t chosen = random.below(count);
        for_each_field(*group, [&](const Field& member, const FieldRef& member_value) {
            if (chosen-- == 0) {
                mutate(member, member_value, random, names);
            }
        });
    } else if (const auto* list = std::get_if<ListRef>(&value)) {
        const std::size_t index = random.below(
            static_cast<std::uint32_t>(std::min<std::size_t>(list->size(list->list) + 1, 4)));
        list->resize(list->list, std::max(list->size(list->list), index + 1));
        mutate(field, item_of(*list, index), random, names);
    } else {
        const std::string name = std::array{"a/b",  "雪", "\"quoted\"\n", "allow_footprints",
                                            "name", "x"}[random.below(6)];
        if (random.below(2) == 0) {
            names.add(name);
        }
        for (const PresetValue& tried :
             {PresetValue(name), PresetValue(number()), PresetValue(std::ceil(number())),
              PresetValue(random.below(2) == 0), PresetValue(glm::vec2{number(), number()}),
              PresetValue(glm::dvec3{number(), number() / 3.0, number()}),
              PresetValue(LayerMask{static_cast<std::uint32_t>(random.bits())}),
              PresetValue(random.below(2) == 0 ? "automatic" : "sequence")}) {
            if (assign(value, tried)) {
                return;
            }
        }
    }
}

TEMPLATE_TEST_CASE("seeded settings come back equal from saving and loading", "", CharacterSettings,
                   SurfaceSettings) {
    detail::Random random(5);
    TestType settings;
    if constexpr (std::is_same_v<TestType, CharacterSettings>) {
        settings = footless;
    }
    Names names;
    int valid = 0;
    for (int i = 0; i < 1500; ++i) {
        TestType changed = settings;
        mutate({}, refer_to(changed), random, names);
        if (const Result<std::string> text = settings_to_json(changed, names)) {
            Names learned;
            const Result<TestType> loaded = parse_settings<TestType>(*text, learned);
            INFO(*text << to_string(loaded.problems()));
            REQUIRE(loaded);
            REQUIRE(flattened(*loaded) == flattened(changed));
            settings = changed;
            ++valid;
        }
    }
    CHECK(valid > 500);
}

TEST_CASE("states load, apply and come back equal") {
    const auto loaded = parse_character(R"("states": [
        {"name": "Run", "settings": {"feet": {"impact": "boot", "mode": "Fixed Interval"},
                                     "locomotion": {"wall_glide": [[5, 1]],
                                                    "ground_modifiers": {"a/b": {"speed": 2}}}}},
        {"name": "Indoors", "settings": {"abilities": {"stop_movement": {"enabled": false}},
                                         "locomotion": {"wall_glide": {"1": [40, 1]}}}}])");
    REQUIRE(loaded);
    Names names;
    const auto again = parse_settings<CharacterSettings>(*settings_to_json(*loaded, names), names);
    REQUIRE(again);
    for (CharacterSettings settings : {*loaded, *again}) {
        CharacterSettings indoors = settings;
        apply_presets(indoors, settings.states, {2});
        CHECK((!indoors.abilities.get<StopMovement>().options.enabled &&
               indoors.locomotion.wall_glide[1].x == 40));
        apply_presets(settings, indoors.states, {3});
        CHECK((settings.feet.impact == ImpactId{"boot"} &&
               settings.feet.mode == FootMode::fixed_interval));
        CHECK(settings.locomotion.wall_glide.size() == 1);
        CHECK(modifier_for(settings.locomotion.ground_modifiers, SurfaceId{"a/b"}).speed == 2);
    }
}

TEST_CASE("files of version 1 keep opening") {
    Names names;
    const auto character = load_settings<CharacterSettings>(
        SUREFOOT_SOURCE "/tests/settings/character-v1.json", names);
    const auto surfaces =
        load_settings<SurfaceSettings>(SUREFOOT_SOURCE "/tests/settings/surfaces-v1.json", names);
    INFO(to_string(character.problems()) << to_string(surfaces.problems()));
    REQUIRE((character.problems().empty() && surfaces.problems().empty()));
    CHECK(
        (character->motor.radius == 0.35F && character->feet.feet.at(1).joint_name == "RightToe"));
    CHECK(character->states.at(0).state == StateId{"Run"});
    CHECK(detail::find_effect(*surfaces, SurfaceId{"mud"}, ImpactId{"footstep"})
              .effect->coating.prints == 4);
    CHECK(surfaces->waters.at(0).depths.at(0).depth == 0.1F);
}

TEMPLATE_TEST_CASE("the schema that is installed is up to date", "", CharacterSettings,
                   ActionCharacterSettings, SurfaceSettings) {
    const std::string name = (std::is_same_v<TestType, ActionCharacterSettings> ? "action-" : "") +
                             std::string(file_format_of(TestType{}).substr(9)) + ".schema.json";
    const Result<std::string> installed =
        detail::read_file(SUREFOOT_SOURCE "/docs/schemas/" + name, 1U << 20U);
    const std::string schema = settings_schema<TestType>();
    if (!installed || *installed != schema) {
        static_cast<void>(detail::write_file(name, schema));
        FAIL("copy " << fs::absolute(name) << " into docs/schemas");
    }
    CHECK(nlohmann::json::parse(schema)["properties"]["version"]["const"] == 1);
}

TEST_CASE("files as people save them load like clean ones") {
    const std::string clean =
        R"({"format": "surefoot-character", "version": 1, "motor": {"height": 2.0},
            "feet": {"mode": "camera_bob", "impact": "шаг"}})";
    const std::u16string_view wide =
        uR"({"format": "surefoot-character", "version": 1, "motor": {"height": 2.0},
            "feet": {"mode": "camera_bob", "impact": "шаг"}})";
    std::string utf16 = "\xFF\xFE";
    for (const char16_t unit : wide) {
        utf16 += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    }
    const std::string untidy =
        "// a comment, with \"quotes\r\n{\"feet\": {\"impact\": \"шаг\", \"mode\": \"Camera "
        "Bob\",},\r\n"
        " /* ] */ \"motor\": {\"height\": 2}, \"version\": 1.0, \"format\": "
        "\"surefoot-character\", // last\r\n}\r\n";
    CharacterSettings expected{.motor = {.height = 2},
                               .feet = {.mode = FootMode::camera_bob, .impact = ImpactId{"шаг"}}};
    for (const std::string& text : {clean, "\xEF\xBB\xBF" + clean, utf16, untidy}) {
        Names names;
        const auto loaded = parse_settings<CharacterSettings>(text, names);
        REQUIRE(to_string(loaded.problems()).empty());
        CHECK(flattened(*loaded) == flattened(expected));
        CHECK(names[loaded->feet.impact] == "шаг");
    }
}

TEST_CASE("all mistakes are listed at once, each with its place and cause") {
    CHECK(mistakes_in(
              R"("motor": {"raduis": 1, "height": "2", "skin": -1, "skin": 1},
               "feet": {"mode": "bodystpe"})")
              .starts_with("/motor/skin: is given more than once\n"
                           "/motor/height: must be a number, not the text \"2\"\n"
                           "/motor/raduis: no setting named \"raduis\" (did you mean \"radius\"?)\n"
                           "/feet/mode: must be one of body_step, trigger, "));
    CHECK(mentions(mistakes_in(R"("motor": {"raduis": 1, "skin": -1})"),
                   "\n/motor/skin: must be at least 0.0005 m, not -1"));
    CHECK(mistakes_in(R"("abilities": {"jump": {"animator_index": 1.5}})") ==
          "/abilities/jump/animator_index: must be a whole number, not 1.5");
    CHECK(mistakes_in(R"("layers": {"water": [32]})") ==
          R"(/layers/water: must be "all" or a list of layers from 0 to 31)");
    CHECK(mistakes_in(R"("motor": {"radius": 1e60})") == "/motor/radius: 1e+60 is too large");
    CHECK(mistakes_in(R"("states": [{"name": "A", "settings": {"motr": {}}}])") ==
          R"(/states/0/settings/motr: no setting named "motr" (did you mean "motor"?))");
    CHECK(mistakes_in(R"("abilities": {"sprint": {"state": "Run"}})") ==
          R"(/abilities/sprint/state: no state named "Run")");
    CHECK(mentions(
        mistakes_in(R"("feet": {"impact": "costarring"}, "jump_impact": {"type": "liquid"})"),
        R"("liquid" has the same hash as "costarring")"));
    CHECK(mistakes_in("\n\n\"motor\" {}").starts_with("line 3: not valid JSON"));
}

TEST_CASE("a file of another kind, a later version or beyond a limit is refused with the cause") {
    Names names;
    const auto cause = [&](const std::string& text) {
        return to_string(parse_settings<SurfaceSettings>(text, names).problems());
    };
    CHECK(cause(R"({"format": "surefoot-character", "version": 1, "motor": {}})") ==
          R"(/format: must be "surefoot-surfaces", not the text "surefoot-character")");
    CHECK(cause(R"({"format": "surefoot-surfaces", "version": 2, "new": 1})") ==
          "/version: is 2, and this Surefoot reads up to version 1");
    CHECK(cause("") == "the file is empty");
    CHECK(cause(std::string(65, '[')) == "nested more deeply than the limit of 64 levels");
    CHECK(cause(std::string(64, '[') + std::string(64, ']')).starts_with("must be an object"));
    CHECK(cause(std::string(16 * detail::mebibyte + 1, ' ')) ==
          "the file is larger than the limit of 16 MiB");
}

TEST_CASE("a watched file is offered once for each save, and a bad save gives only its problems") {
    const fs::path path = fs::temp_directory_path() /
                          ("surefoot-" + std::to_string(std::random_device{}()) + ".json");
    Names names;
    REQUIRE(save_settings(path, SurfaceSettings{.seed = 1}, names).empty());
    SettingsFile<SurfaceSettings> file(path);
    CHECK((*file.poll(names))->seed == 1);
    CHECK_FALSE(file.poll(names));
    CHECK(has_errors(save_settings(path, SurfaceSettings{.spawn_limit = -1}, names)));
    CHECK_FALSE(file.poll(names));
    REQUIRE(detail::write_file(
                path, R"({"format": "surefoot-surfaces", "version": 1, "seed": 2, "sede": 3})")
                .empty());
    const Result<SurfaceSettings> bad = *file.poll(names);
    CHECK_FALSE(bad);
    CHECK(to_string(bad.problems()).starts_with(path.string() + ": /sede: "));
    fs::remove(path);
}

TEST_CASE("the schema has each field's type, range, unit and default") {
    const auto character =
        nlohmann::json::parse(settings_schema<CharacterSettings>())["properties"];
    CHECK(character["motor"]["properties"]["max_slope_degrees"] ==
          nlohmann::json{{"type", "number"},
                         {"minimum", 0},
                         {"maximum", 85},
                         {"default", 45},
                         {"description", "Unit: degrees"}});
    CHECK(character["motor"]["additionalProperties"] == false);
    CHECK(character["feet"]["properties"]["mode"]["enum"][0] == "body_step");
    const auto surfaces = nlohmann::json::parse(settings_schema<SurfaceSettings>())["properties"];
    CHECK(surfaces["types"]["additionalProperties"]["additionalProperties"]["type"] == "string");
}

}  // namespace surefoot::test
