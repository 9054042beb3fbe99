/* Turning keys and game controllers into one player's input, without losing a tap. */
#include "live/controls.h"

enum { DEAD_ZONE = 6000, PUSHED = RS_ONE * 2 / 5, MOST_CHANGES = 16 };

#define BINDING(key, other, pad, pad_name) \
    { {SDL_SCANCODE_##key, SDL_SCANCODE_##other}, SDL_CONTROLLER_BUTTON_##pad, pad_name }

/* Keys go by their place, so that WASD is a cross on every layout. */
static const struct {
    SDL_Scancode keys[2];
    SDL_GameControllerButton pad;
    const char *pad_name;
} bindings[CONTROL_BUTTONS] = {
    BINDING(LEFT, A, DPAD_LEFT, "stick, d-pad"),
    BINDING(RIGHT, D, DPAD_RIGHT, "stick, d-pad"),
    BINDING(UP, W, DPAD_UP, "stick, d-pad"),
    BINDING(DOWN, S, DPAD_DOWN, "stick, d-pad"),
    BINDING(SPACE, Z, A, "button A"),
    BINDING(X, LSHIFT, B, "button B"),
    BINDING(C, UNKNOWN, X, "button X"),
    BINDING(V, UNKNOWN, Y, "button Y"),
    BINDING(Q, UNKNOWN, LEFTSHOULDER, "left shoulder"),
    BINDING(E, UNKNOWN, RIGHTSHOULDER, "right shoulder"),
    BINDING(R, UNKNOWN, LEFTSTICK, "left stick in"),
    BINDING(T, UNKNOWN, RIGHTSTICK, "right stick in"),
};

void controls_start(void) {
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER))
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static uint32_t stick_buttons(const controls *hands) {
    int32_t x = hands->axes[0], y = hands->axes[1];
    return (x < -PUSHED ? RS_BUTTON_LEFT : 0) | (x > PUSHED ? RS_BUTTON_RIGHT : 0) |
           (y < -PUSHED ? RS_BUTTON_UP : 0) | (y > PUSHED ? RS_BUTTON_DOWN : 0);
}

static void count_changes(controls *hands) {
    uint32_t held =
        ((hands->keys | hands->keys >> CONTROL_BUTTONS) & ((1U << CONTROL_BUTTONS) - 1)) |
        hands->pad | stick_buttons(hands);
    for (int32_t i = 0; i < CONTROL_BUTTONS; i++)
        if ((held ^ hands->held) >> i & 1) /* at the limit, a press and its release go together */
            hands->changes[i] =
                (uint8_t)(hands->changes[i] + (hands->changes[i] < MOST_CHANGES ? 1 : -1));
    hands->held = held;
}

void controls_plug(controls *hands, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        hands->pad = 0;
        memset(hands->axes, 0, sizeof hands->axes);
        count_changes(hands);
    }
}

static uint32_t key_bit(SDL_Scancode key) {
    for (int32_t i = 0; key != SDL_SCANCODE_UNKNOWN && i < 2 * CONTROL_BUTTONS; i++)
        if (bindings[i % CONTROL_BUTTONS].keys[i / CONTROL_BUTTONS] == key)
            return 1U << i;
    return 0;
}

static uint32_t pad_bit(int button) {
    for (int32_t i = 0; i < CONTROL_BUTTONS; i++)
        if (bindings[i].pad == button)
            return 1U << i;
    return 0;
}

static int32_t tilt(int32_t raw) {
    int32_t past = rs_clamp(rs_abs(raw) - DEAD_ZONE, 0, SDL_JOYSTICK_AXIS_MAX - DEAD_ZONE);
    return rs_sign(raw) * rs_scale(past, RS_ONE, SDL_JOYSTICK_AXIS_MAX - DEAD_ZONE);
}

bool controls_take(controls *hands, const SDL_Event *event) {
    uint32_t bit = 0;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        bit = key_bit(event->key.keysym.scancode);
        hands->keys = event->key.state ? hands->keys | bit : hands->keys & ~bit;
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        bit = pad_bit(event->cbutton.button);
        hands->pad = event->cbutton.state ? hands->pad | bit : hands->pad & ~bit;
    } else if (event->type == SDL_CONTROLLERAXISMOTION && event->caxis.axis < CONTROL_AXES) {
        bit = 1;
        hands->axes[event->caxis.axis] = tilt(event->caxis.value);
    }
    count_changes(hands);
    return bit != 0;
}

int32_t controls_bit(const rs_vocabulary *words, int32_t button) {
    for (int32_t bit = 0; bit < RS_BUTTONS; bit++)
        if (words->buttons[bit] && button-- == 0)
            return bit;
    return -1;
}

static player_input in_words(const controls *hands, uint32_t buttons, const rs_vocabulary *words) {
    player_input input = {0};
    for (int32_t i = 0; i < CONTROL_BUTTONS; i++) {
        int32_t bit = controls_bit(words, i);
        if (buttons >> i & 1 && bit >= 0)
            input.buttons |= 1U << bit;
    }
    for (int32_t i = 0, stick = 0; i < RS_MAX_AXES && stick < CONTROL_AXES; i++)
        if (words->axes[i])
            input.axes[i] = hands->axes[stick++];
    return input;
}

player_input controls_held(const controls *hands, const rs_vocabulary *words) {
    return in_words(hands, hands->held, words);
}

player_input controls_next(controls *hands, const rs_vocabulary *words) {
    for (int32_t i = 0; i < CONTROL_BUTTONS; i++) {
        if (hands->changes[i] > 0) {
            hands->changes[i]--;
            hands->given ^= 1U << i;
        }
    }
    return in_words(hands, hands->given, words);
}

static const char *key_name(SDL_Scancode place) {
    static const char *const arrows[] = {"→", "←", "↓", "↑"};
    if (place >= SDL_SCANCODE_RIGHT && place <= SDL_SCANCODE_UP)
        return arrows[place - SDL_SCANCODE_RIGHT];
    if (place == SDL_SCANCODE_LSHIFT)
        return "Shift";
    SDL_Keycode key = SDL_GetKeyFromScancode(place);
    return key >= 'a' && key <= 'z'
               ? SDL_GetScancodeName((SDL_Scancode)(SDL_SCANCODE_A + key - 'a'))
               : SDL_GetScancodeName(place);
}

control_names controls_names(int32_t button) {
    return (control_names){{key_name(bindings[button].keys[0]), key_name(bindings[button].keys[1])},
                           bindings[button].pad_name};
}
