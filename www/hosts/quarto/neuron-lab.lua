-- {{< neuron-lab preset=outlier lang=da >}} and {{< neuron-lab src="experiment.json" >}}

local OPTIONS = pandoc.List({
  "preset", "src", "lang", "panel", "panels", "layers", "locked", "hide", "iteration", "link-page", "id", "class",
})

-- Quarto turns `error` into a log line and carries on. A page with a missing figure should not be published.
local function refuse(reason)
  io.stderr:write(("ERROR: neuron-lab in %s: %s\n"):format(quarto.doc.input_file, reason))
  os.exit(1)
end

local function escape(text)
  return (text:gsub("[&<>\"']", function(sign) return ("&#%d;"):format(sign:byte()) end))
end

local function options_of(args, kwargs)
  local options = {}
  for name, value in pairs(kwargs) do
    if not OPTIONS:includes(name) then
      refuse(("there is no option '%s'. The options are %s."):format(name, table.concat(OPTIONS, ", ")))
    end
    options[name] = pandoc.utils.stringify(value)
  end
  if #args > 0 then
    refuse(("'%s' needs a name, as in preset=outlier."):format(pandoc.utils.stringify(args[1])))
  end
  if options.preset and options.src then refuse("give preset or src, not both.") end
  return options
end

-- As elsewhere in Quarto, a path starts at the document, or with "/" at the project.
local function locate(path)
  local folder = pandoc.path.directory(quarto.doc.input_file)
  if path:sub(1, 1) == "/" then return (quarto.project.directory or folder) .. path end
  return pandoc.path.join({ folder, path })
end

-- The file goes into the page, because a page opened from disk cannot fetch it.
local function inlined(path)
  local file = io.open(locate(path), "rb")
  local json = file and file:read("a")
  if file then file:close() end
  if not json then refuse(("cannot read %s."):format(path)) end
  json = json:gsub("^\u{FEFF}", "")
  local parsed, experiment = pcall(pandoc.json.decode, json, false)
  if not parsed or type(experiment) ~= "table" then refuse(("%s is not a JSON experiment."):format(path)) end
  -- Without "<", nothing in the JSON can end its script element.
  return '<script type="application/json">' .. json:gsub("<", "\\u003c") .. "</script>"
end

local function is_address(src)
  return src:match("^https?://") or src:match("#v%d+=")
end

local function shortcode(args, kwargs)
  local options, content = options_of(args, kwargs), ""
  if options.src and not is_address(options.src) then
    content, options.src = inlined(options.src), nil
  end
  if not quarto.doc.is_format("html:js") then
    return pandoc.Emph("Neuron Lab: this figure is interactive, and is shown in the web version.")
  end

  quarto.doc.add_html_dependency({
    name = "neuron-lab",
    version = "@VERSION@",
    scripts = { "neuron-lab-standalone.js" },
  })
  local attributes = ""
  for _, name in ipairs(OPTIONS) do
    if options[name] then attributes = attributes .. (' %s="%s"'):format(name, escape(options[name])) end
  end
  local style = "margin-block: 1em"
  if quarto.doc.is_format("revealjs") then
    -- A drag must not turn the slide, and the whole widget must fit under its heading.
    attributes = attributes .. " data-prevent-swipe"
    style = "--neuron-lab-tallest-plot: 290px; max-height: 590px; overflow-y: auto; text-align: left"
  end
  return pandoc.RawBlock("html", ('<neuron-lab%s style="%s">%s</neuron-lab>'):format(attributes, style, content))
end

return { ["neuron-lab"] = shortcode }
