/** A line of JavaScript with one mistake, what the compiler says of it, and what the loader says, if it can tell. */
export type Mistake = [code: string, compiler: string, loader?: string];

const part = (kind: string, fields: string): string => `inn.scenario([inn.${kind}({ name: 'it', ${fields} })])`;
const action = (fields: string): string => part('action', `description: 'Do.', ${fields}`);
const tool = (fields: string): string => part('tool', `description: 'Do.', ${fields}`);
const event = (fields: string): string => part('event', fields);
const run = (code: string): string =>
  tool(`arguments: { sides: z.int(), who: inn.playerArgument().optional() }, run: (e, chat) => ${code}`);
const linked = (fields: string): string => `inn.scenario([...twins, roll, glow, inn.event({ name: 'it', ${fields} })])`;
const script = (code: string): string => `inn.scenario([roll, heal]).script((chat) => ${code})`;
const world = (fields: string): string =>
  `defineWorld({ name: 'w', flags: ['lit'], roles: { cook: { name: 'B' } }, ${fields} }).scenario([])`;
const role = (fields: string): string =>
  `defineWorld({ name: 'w', roles: { cook: { name: 'B', ${fields} } } }).scenario([])`;

export const MISTAKES: Mistake[] = [
  [
    action("when: '!pose.siting'"),
    "Unknown flag 'pose.siting'.",
    'it.when, column 2: no flag "pose.siting". Did you mean "pose.sitting"?',
  ],
  [action("when: 'lti', run: (e, chat) => chat.note(e.name)"), "Unknown flag 'lti'.", 'Did you mean "lit"?'],
  [action("when: 'gold'"), "Unknown flag 'gold'. Did you mean '$gold'?", 'Did you mean "$gold"?'],
  [action("when: '$golt > 1'"), "Unknown variable '$golt'.", 'no variable "$golt". Did you mean "$gold"?'],
  [action("when: 'gold > 1'"), "Only variables can be compared. Did you mean '$gold'?", 'Did you mean "$gold"?'],
  [action("when: '$gold = 1'"), "Expected '&&' or '||', but found '='.", 'it.when, column 7: expected'],
  [action("when: '(lit'"), "Expected '&&', '||' or ')', but the condition ends.", 'but the condition ends'],
  [action("when: 'lit &&'"), 'Expected a flag or a $variable, but the condition ends.', 'expected a flag'],
  [action("when: '!$gold > 1'"), "'!' binds tighter than a comparison.", 'binds tighter'],
  [action("when: '$mood > 1'"), "'>' cannot compare $mood with 1. It needs two numbers.", 'cannot compare $mood'],
  [action(`when: "$gold == 'ten'"`), "'==' cannot compare $gold with 'ten'. Their types differ.", 'cannot compare'],
  [action(`when: "$mood == 'angyr'"`), "$mood is never 'angyr'.", 'Did you mean "angry"?'],
  [
    action("when: '$mood == angry'"),
    "Expected a number, a 'quoted text' or a $variable, but found 'angry'.",
    'found "angry"',
  ],
  [
    action("setFlags: ['lit', 'cooldwn']"),
    "Unknown flag 'cooldwn'.",
    'it.setFlags: no flag "cooldwn". Did you mean "cooldown"?',
  ],
  [action("setFlags: 'lit, !psoe'"), "Unknown flag 'psoe'.", 'Did you mean "pose"?'],
  [action("setFlags: 'pose'"), "'pose' is a group, so set one of its members.", 'pose.standing, pose.sitting'],
  [
    action("setFlag: 'lit'"),
    "Did you mean to write 'setFlags'?",
    'it.setFlag: no such field here. Did you mean "setFlags"?',
  ],
  [action("role: 'coook'"), `Did you mean '"cook"'?`, 'it.role: no role "coook". Did you mean "cook"?'],
  [action("layer: 'movment'"), `Did you mean '"movement"'?`, 'it.layer: no layer "movment". Did you mean "movement"?'],
  [action("timing: 'afterUsr'"), `Did you mean '"afterUser"'?`, 'Did you mean "afterUser"?'],
  [action("display: 'pill'"), "'display' does not exist", 'it.display: no such field here.'],
  [part('action', "when: 'lit'"), "Property 'description' is missing", 'it.description: this field is required.'],
  [
    action("note: 'Hi, {{ usr }}.'"),
    "Unknown placeholder '{{ usr }}'.",
    'it.note, column 5: no placeholder "usr". Did you mean "user"?',
  ],
  [
    action("event: '{{ char }} and {{roles.spi}}'"),
    "Unknown placeholder '{{ roles.spi }}'.",
    'Did you mean "roles.spy"?',
  ],
  [action("story: { text: '{{ $golt }}' }"), "Unknown placeholder '{{ $golt }}'.", 'Did you mean "$gold"?'],
  [action("note: '{{ char } sits.'"), "A '{{' is never closed with '}}'.", 'never closed'],
  [action("story: { text: 'Go.', maxToken: 9 }"), "'maxToken' does not exist", 'Did you mean "maxTokens"?'],
  [action("secret: { text: 'Psst.', to: 'spyy' }"), `Did you mean '"spy"'?`, 'it.secret.to: no role "spyy".'],
  [action("contexts: ['Fine.', { text: 'Dim.', when: 'lti' }]"), "Unknown flag 'lti'.", 'it.contexts.1.when, column 1'],
  [
    tool("arguments: { sides: z.int() }, note: '{{ arguments.side }}'"),
    "Unknown placeholder '{{ arguments.side }}'.",
    'Did you mean "arguments.sides"?',
  ],
  [
    tool("arguments: { n: z.int() }, shortDescription: '{{ arguments.n }}'"),
    "Unknown placeholder '{{ arguments.n }}'.",
    'it.shortDescription',
  ],
  [tool("arguments: [{ name: 'n', type: 'integr' }]"), `Did you mean '"integer"'?`, 'Did you mean "integer"?'],
  [tool("button: { label: () => 'Go', enabledWhen: '$golt' }"), "Unknown variable '$golt'.", 'it.button.enabledWhen'],
  [part('button', "label: '{{ $pto }}'"), "Unknown placeholder '{{ $pto }}'.", 'it.label'],
  [part('context', "text: 'Dim.', setFlags: 'lit'"), "'setFlags' does not exist", 'it.setFlags: no such field here.'],
  [event("after: { sinceFlag: 'cooldwn' }"), "Unknown flag 'cooldwn'.", 'it.after.sinceFlag: no flag "cooldwn".'],
  [event('after: { second: 5 }'), "Did you mean to write 'seconds'?", 'Did you mean "seconds"?'],
  [linked("trigger: 'rol'"), "it.trigger: unknown part 'rol'.", 'it.trigger: no part "rol". Did you mean "roll"?'],
  [linked("activates: ['roll', 'glwo']"), "it.activates: unknown part 'glwo'.", 'Did you mean "glow"?'],
  [linked("trigger: 'glow'"), "it.trigger: 'glow' is a context, which cannot fire.", 'cannot fire'],
  [linked("trigger: 'roll'"), "it.trigger: 'roll' needs arguments.", 'needs arguments'],
  [linked("when: '!_roll'"), "it: unknown flag '_roll'. No part 'roll' has 'once'.", 'no flag "_roll"'],
  [linked("once: true, setFlags: '!_itt'"), "it: unknown flag '_itt'.", 'Did you mean "_it"?'],
  [
    world("initialFlags: ['litt']"),
    `'"litt"' is not assignable to type '"lit"'`,
    'world.initialFlags: no flag "litt". Did you mean "lit"?',
  ],
  [
    world("player: { flags: ['ill'], initialFlags: ['lit'] }"),
    `'"lit"' is not assignable to type '"ill"'`,
    'world.player.initialFlags',
  ],
  [world("player: { flag: ['ill'] }"), "Did you mean to write 'flags'?", 'Did you mean "flags"?'],
  [world("premisse: 'Rain.'"), "Did you mean to write 'premise'?", 'Did you mean "premise"?'],
  [world("premise: '{{ roles.cok }}'"), "Unknown placeholder '{{ roles.cok }}'.", 'Did you mean "roles.cook"?'],
  [world("lore: [{ text: 'Old.', when: 'lti' }]"), "Unknown flag 'lti'.", 'Did you mean "lit"?'],
  [role("greeting: 'Hi, {{ usr }}.'"), "Unknown placeholder '{{ usr }}'.", 'world.roles.cook.greeting'],
  [
    role("secret: (chat) => chat.roles.cook.name, greeting: '{{ chr }}'"),
    "Unknown placeholder '{{ chr }}'.",
    'Did you mean "char"?',
  ],
  [
    "((w) => w.scenario([w.event({ name: 'it', when: 'lit' })]))(defineWorld({ name: 'w', roles: { a: { name: 'A' } } }))",
    "Unknown flag 'lit'.",
    'None is declared.',
  ],
  [role("greting: 'Hi.'"), "Did you mean to write 'greeting'?", 'Did you mean "greeting"?'],
  [role('secret: (chat) => chat.roles.coook.name'), "Did you mean 'cook'?"],
  [run('e.arguments.side'), "Did you mean 'sides'?"],
  [run('e.arguments.sides.trim()'), "Property 'trim' does not exist on type 'number'"],
  [run('e.arguments.who.name'), "'e.arguments.who' is possibly 'undefined'"],
  [run('e.arguments.who?.variables.pot'), "Property 'pot' does not exist"],
  [run("e.player?.setFlag('lit')"), `'"lit"' is not assignable`],
  [run("chat.setFlag('cooldwn')"), `'"cooldwn"' is not assignable`],
  [run("chat.setFlag('pose')"), `'"pose"' is not assignable`],
  [run('chat.variables.goldd'), "Did you mean 'gold'?"],
  [run("(chat.variables.mood = 'sad')"), `'"sad"' is not assignable`],
  [run("chat.nextSpeaker('bard')"), `'"bard"' is not assignable`],
  [run("chat.host.grnat('1')"), "Property 'grnat' does not exist"],
  [script("chat.addEventListener('action:roll', (e) => e.arguments.side)"), "Did you mean 'sides'?"],
  [script("chat.addEventListener('strat', () => {})"), `'"strat"' is not assignable`],
  [
    script("chat.setActions('k', () => [inn.tool({ name: 'a' + chat.random(), description: 'A.', when: 'lti' })])"),
    "Unknown flag 'lti'.",
  ],
  [script("chat.setActions('k', [{ name: 'a', description: 'A.', role: 'coook' }])"), `Did you mean '"cook"'?`],
  ['rehearse(inn.scenario([]), { variables: { golt: 1 } })', "'golt' does not exist"],
  ["rehearse(inn.scenario([]), { host: { realm: 'x' } })", "Property 'grant' is missing"],
];
