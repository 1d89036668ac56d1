-- {{< neuron-lab preset=outlier id=far controls="play slider" >}} and {{< neuron-value "2.00" for=far show=loss >}}

local function words(text)
  local list = pandoc.List()
  for word in text:gmatch("%S+") do list:insert(word) end
  return list
end

-- The build fills these in from the elements' own lists of attributes.
local LAB_OPTIONS = words("@LAB@ id class style")
local VALUE_OPTIONS = words("@VALUE@ id class style")
local SWITCHES = words("@SWITCHES@")

-- Quarto turns `error` into a log line and carries on. A page with a missing figure should not be published.
local function refuse(reason)
  io.stderr:write(("ERROR: neuron-lab in %s: %s\n"):format(quarto.doc.input_file, reason))
  os.exit(1)
end

local function escape(text)
  return (text:gsub("[&<>\"']", function(sign) return ("&#%d;"):format(sign:byte()) end))
end

-- Gives the options by name, and whatever stands without a name and is no switch.
local function options_of(args, kwargs, known)
  local options, others = {}, pandoc.List()
  for name, value in pairs(kwargs) do
    if not known:includes(name) then
      refuse(("there is no option '%s'. The options are %s."):format(name, table.concat(known, ", ")))
    end
    options[name] = pandoc.utils.stringify(value)
    if SWITCHES:includes(name) and options[name] == "false" then options[name] = nil end
  end
  for _, arg in ipairs(args) do
    local text = pandoc.utils.stringify(arg)
    if SWITCHES:includes(text) and known:includes(text) then options[text] = "" else others:insert(text) end
  end
  return options, others
end

local function element(tag, known, options, content, more)
  quarto.doc.add_html_dependency({
    name = "neuron-lab",
    version = "@VERSION@",
    scripts = { "neuron-lab-standalone.js" },
  })
  local attributes = more or ""
  for _, name in ipairs(known) do
    if options[name] then attributes = attributes .. (' %s="%s"'):format(name, escape(options[name])) end
  end
  return ("<%s%s>%s</%s>"):format(tag, attributes, content, tag)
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

local function figure(args, kwargs)
  local options, others = options_of(args, kwargs, LAB_OPTIONS)
  if others[1] then refuse(("'%s' needs a name, as in preset=outlier."):format(others[1])) end
  if options.preset and options.src then refuse("give preset or src, not both.") end
  local content = ""
  if options.src and not is_address(options.src) then
    content, options.src = inlined(options.src), nil
  end
  if not quarto.doc.is_format("html:js") then
    return pandoc.Emph("Neuron Lab: this figure is interactive, and is shown in the web version.")
  end

  local style, more = "margin-block: 1em", nil
  if quarto.doc.is_format("revealjs") then
    -- A drag must not turn the slide, and the whole widget must fit under its heading.
    more = " data-prevent-swipe"
    style = "--neuron-lab-tallest-plot: 290px; max-height: 590px; overflow-y: auto; text-align: left"
  end
  options.style = style .. (options.style and "; " .. options.style or "")
  return pandoc.RawBlock("html", element("neuron-lab", LAB_OPTIONS, options, content, more))
end

local function value(args, kwargs)
  local options, others = options_of(args, kwargs, VALUE_OPTIONS)
  if not options.show then refuse("neuron-value needs show, as in show=loss.") end
  local fallback = table.concat(others, " ")
  if not quarto.doc.is_format("html:js") then return pandoc.Str(fallback) end
  local more = quarto.doc.is_format("revealjs") and " data-prevent-swipe" or nil
  return pandoc.RawInline("html", element("neuron-value", VALUE_OPTIONS, options, escape(fallback), more))
end

return { ["neuron-lab"] = figure, ["neuron-value"] = value }
