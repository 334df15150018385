"""People, who can do only what Discord's own client would let them.

Each deed returns its `Interaction`, once the bot has answered it or, with `wait=False`, at once.
"""

from tests.support.discord.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction
from tests.support.discord.limits import BUTTON, ROW, SELECT, TEXT_INPUT, length
from tests.support.discord.world import DIRECT, Channel, Message, Permission, Role, User

OPTION_TYPES = {
    3: str,
    4: int,
    5: bool,
    6: User,
    7: Channel,
    8: Role,
    9: (User, Role),
    10: (int, float),
    11: tuple,
}


class Person(User):
    def __init__(self, discord, name):
        super().__init__(discord, name)
        self.channel = self.direct = Channel(discord, None, name, DIRECT)

    def go(self, channel):
        """Looks at a channel or a thread, which is where their next commands are typed."""
        self.channel = channel
        return self

    def sees(self):
        """The public messages here, and their own private ones, oldest first."""
        return [message for message in list(self.channel.history) if self._can_see(message)]

    @property
    def pings(self):
        """The messages that have notified them by name."""
        channels = list(self.discord.channels.values())
        return [message for channel in channels for message in channel.history if self in message.pinged]

    def say(self, text):
        """Plain chat, which reaches no bot without intents."""
        message = Message(self.channel, self)
        message.content = text
        self.channel.history.append(message)
        self.channel.revive()
        return message

    def slash(self, command, /, *, wait=True, **options):
        """Types a command, such as `slash("character new", name="Ash")`. A file is (name, bytes)."""
        return self._send(COMMAND, self._command_data(command, options), wait)

    def suggestions(self, command, /, **options):
        """What autocomplete offers for the last option given, as {name: value}."""
        data = self._command_data(command, options, focused=list(options)[-1])
        return self._send(AUTOCOMPLETE, data, True).choices

    def use_menu(self, name, message):
        """Picks a command from a message's menu."""
        assert self._can_see(message), f"{self} cannot see {message}"
        data = {"id": self._registered(name, 3)["id"], "name": name, "type": 3, "target_id": message.id}
        return self._send(COMMAND, data | {"resolved": {"messages": {message.id: message.payload()}}}, True)

    def press(self, label, on=None, *, wait=True):
        """Presses a button, given whole or by its label or the start of it.

        `on` is a message or a reply. Without it, the newest message here that has such a button is used.
        """
        message, button = self._find(label, on, lambda message: message.buttons)
        assert not button.get("disabled"), f"{label!r} is disabled"
        assert "custom_id" in button, f"{label!r} is a link, to {button['url']}"
        return self.send_component(button["custom_id"], message, wait=wait)

    def choose(self, *labels, on=None, wait=True):
        """Chooses in a select: options, given as for `press`, or people, roles and channels."""
        if labels and isinstance(labels[0], str | dict):
            message, first = self._find(labels[0], on, lambda message: message.options)
            select = next(s for s in message.selects if any(o is first for o in s.get("options", [])))
            values = [self._find(each, message, lambda _: select["options"])[1]["value"] for each in labels]
            more = {}
        else:
            message = self._messages(on)[0]
            select = next(s for s in message.selects if (s["type"] != SELECT) == bool(labels))
            more = {"resolved": {}}
            values = [self._resolve(each, more["resolved"]) for each in labels]
        assert not select.get("disabled"), "The select is disabled"
        assert select.get("min_values", 1) <= len(values) <= select.get("max_values", 1), (
            "Too many or too few"
        )
        more |= {"component_type": select["type"], "values": values}
        return self.send_component(select["custom_id"], message, wait=wait, **more)

    def send_component(self, custom_id, message, *, wait=True, **data):
        """Sends any custom id, as a client would that shows an older version of the message."""
        data = {"custom_id": custom_id, "component_type": BUTTON} | data
        return self._send(COMPONENT, data, wait, channel=message.channel, source=message)

    def fill(self, opened, answers=None, *, wait=True):
        """Submits the modal that `opened` brought up. `answers` go by label or custom id."""
        assert opened.modal and opened.person is self, f"{self} has no modal from {opened}"
        left, rows = dict(answers or {}), []
        for number, field in enumerate(opened.fields):
            value = left.pop(field["label"], left.pop(field["custom_id"], field.get("value") or ""))
            if value or field.get("required", True):
                least, most = field.get("min_length") or 1, field.get("max_length", 4000)
                assert least <= length(value) <= most, f"{field['label']} takes {least} to {most} characters"
            typed = {
                "type": TEXT_INPUT,
                "id": 2 * number + 2,
                "custom_id": field["custom_id"],
                "value": value,
            }
            rows.append({"type": ROW, "id": 2 * number + 1, "components": [typed]})
        assert not left, f"The modal has no {list(left)}, only {[field['label'] for field in opened.fields]}"
        data = {"custom_id": opened.modal["custom_id"], "components": rows}
        return self._send(MODAL_SUBMIT, data, wait, opened.channel, source=opened.source, trigger=opened)

    def _can_see(self, message):
        channel = message.channel
        if message.deleted or message.kind or channel.deleted or not channel.permissions(self):
            return False
        if channel.guild is None:
            return channel is self.direct
        return not message.private or message.interaction.person is self

    def _messages(self, on):
        if on is None:
            return self.sees()[::-1]
        messages = on.messages[::-1] if isinstance(on, Interaction) else [on]
        assert all(map(self._can_see, messages)), f"{self} cannot see {on}"
        return messages

    def _find(self, wanted, on, parts_of):
        messages = self._messages(on)
        for message in messages:
            parts = parts_of(message)
            found = [part for part in parts if part == wanted or part.get("label") == wanted]
            if isinstance(wanted, str):
                found += [part for part in parts if part.get("label", "").startswith(wanted)]
            if found:
                return message, found[0]
        raise AssertionError(f"{self} sees no {wanted!r} in {messages[:3]}")

    def _registered(self, name, kind):
        guild, commands = self.channel.guild, self.discord.commands
        known = [*commands.get(None, []), *(commands.get(guild.id, []) if guild else [])]
        command = next((c for c in known if (c["name"], c["type"]) == (name, kind)), None)
        assert command, f"There is no command {name!r}, only {[c['name'] for c in known]}"
        assert (0 if guild else 1) in (command.get("contexts") or [0, 1]), f"{name} is not offered here"
        needed = int(command["default_member_permissions"] or 0) | Permission.USE_COMMANDS
        assert self.channel.permissions(self) & needed == needed, f"{name} is hidden from {self}"
        return command

    def _command_data(self, typed, given, focused=None):
        name, *path = typed.removeprefix("/").split()
        declared = command = self._registered(name, 1)
        data = inner = {"id": command["id"], "name": name, "type": 1}
        for word in path:
            declared = next((o for o in declared.get("options", []) if o["name"] == word), None)
            assert declared, f"There is no command /{typed}"
            inner["options"] = [{"name": word, "type": declared["type"]}]
            [inner] = inner["options"]
        options = {option["name"]: option for option in declared.get("options", [])}
        assert all(option["type"] > 2 for option in options.values()), (
            f"/{typed} needs one of {list(options)}"
        )
        assert given.keys() <= options.keys(), f"/{typed} takes only {list(options)}"
        missing = [name for name, option in options.items() if option.get("required") and name not in given]
        assert focused or not missing, f"/{typed} needs {missing}"
        resolved = {}
        inner["options"] = [self._option(options[k], v, k == focused, resolved) for k, v in given.items()]
        return data | ({"resolved": resolved} if resolved else {})

    def _option(self, option, value, focused, resolved):
        sent = {"name": option["name"], "type": option["type"]}
        if focused:
            assert option.get("autocomplete"), f"{option['name']} has no autocomplete"
            return sent | {"value": str(value), "focused": True}
        if choices := {choice["name"]: choice["value"] for choice in option.get("choices") or []}:
            value = choices.get(value, value)
            assert value in choices.values(), f"{option['name']} is one of {list(choices)}"
        assert isinstance(value, OPTION_TYPES[option["type"]]), f"{option['name']} cannot be {value!r}"
        if isinstance(value, str):
            fits = option.get("min_length", 1) <= length(value) <= option.get("max_length", 6000)
        elif isinstance(value, int | float):
            fits = option.get("min_value", value) <= value <= option.get("max_value", value)
        else:
            fits = not isinstance(value, Channel) or value.kind in option.get("channel_types", [value.kind])
            value = self._resolve(value, resolved)
        assert fits, f"{option['name']} cannot be {value!r}"
        return sent | {"value": value}

    def _resolve(self, thing, resolved):
        """Adds what Discord sends along with an id, and returns the id."""
        if isinstance(thing, tuple):
            id, (name, data) = self.discord.new_id(), thing
            url = self.discord.host_file(f"{id}/{name}", data)
            file = {"id": id, "filename": name, "size": len(data), "url": url, "proxy_url": url}
            resolved.setdefault("attachments", {})[id] = file
            return id
        payload, guild = thing.payload(), self.channel.guild
        if isinstance(thing, Channel):
            payload["permissions"] = str(int(thing.permissions(self)))
        if isinstance(thing, User) and guild and thing in guild.members:
            member = guild.member_payload(thing) | {"permissions": str(int(self.channel.permissions(thing)))}
            resolved.setdefault("members", {})[thing.id] = {k: v for k, v in member.items() if k != "user"}
        kind = "users" if isinstance(thing, User) else "roles" if isinstance(thing, Role) else "channels"
        resolved.setdefault(kind, {})[thing.id] = payload
        return thing.id

    def _send(self, kind, data, wait, channel=None, **more):
        discord, channel = self.discord, channel or self.channel
        assert channel.permissions(self) and not channel.deleted, f"{self} cannot see {channel}"
        with discord.changed:
            interaction = Interaction(self, channel, kind, data, **more)
            discord.interactions[interaction.token] = interaction
            discord.gateway.dispatch("INTERACTION_CREATE", interaction.payload())
        return interaction.wait() if wait else interaction
