foreign_tools = {
  'levels': platformer_tool,
  'stepper': executable('counter', 'counter.c', dependencies: tool_dep),
  'stages': executable('orchard', 'orchard.c', dependencies: [stagetool_dep, tool_dep]),
}
foreach name, tool : foreign_tools
  test('foreign_' + name, find_program(name + '_test.sh'), args: [tool, pawl_exe], env: test_env, suite: 'cli')
endforeach
