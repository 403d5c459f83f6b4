# A stand-in for Homebrew on Linux, with as much of its formula language as ours uses. It checks the download,
# installs it in PREFIX/Cellar, links the program into PREFIX/bin, and runs the formula's test.
require "digest"
require "fileutils"
require "tmpdir"

FORMULA, PREFIX = ARGV

Folder = Struct.new(:to_s) do
  def install(*sources)
    FileUtils.mkdir_p(to_s)
    sources.flatten.each do |source|
      from, to = source.is_a?(Hash) ? source.first : [source, File.basename(source)]
      FileUtils.mv(from, File.join(to_s, to))
    end
  end
end

module Hardware
  module CPU
    def self.intel? = RUBY_PLATFORM.start_with?("x86_64")
    def self.arm? = RUBY_PLATFORM.start_with?("aarch64")
    def self.is_64_bit? = true
  end
end

class Formula
  class << self
    attr_reader :check

    %i[desc homepage version license depends_on url sha256].each do |field|
      define_method(field) { |value = nil| (@fields ||= {})[field] ||= value }
    end

    def on_macos = nil
    def on_linux(&block) = class_eval(&block)
    def test(&block) = (@check = block)
  end

  %i[bin doc man1 bash_completion zsh_completion fish_completion].each do |folder|
    define_method(folder) { Folder.new("#{PREFIX}/Cellar/shellbrake/#{self.class.version}/#{folder}") }
  end

  def shell_output(command, status)
    `#{command}`.tap { abort "#{command} ended with #{$?}" unless $?.exitstatus == status }
  end

  def assert_match(want, text) = text.include?(want) || abort("no #{want} in #{text}")
end

load FORMULA
archive = Shellbrake.url.delete_prefix("file://")
abort "the checksum of #{archive} is wrong" unless Digest::SHA256.file(archive).hexdigest == Shellbrake.sha256
formula = Shellbrake.new
Dir.mktmpdir do |stage|
  system("tar", "-xzf", archive, "-C", stage, exception: true)
  Dir.chdir(stage) { formula.install }
end
File.symlink("#{formula.bin}/shellbrake", "#{PREFIX}/bin/shellbrake")
formula.instance_eval(&Shellbrake.check)
